import type { Lexicon } from "./concept.js";

/** Indonesian and Malay. */
const INDONESIAN: Lexicon = {
  lead: "dan, sekarang, lalu",
  please: "tolong, harap, silakan",
  not: "jangan",
  all: "semua, seluruh, segala",
  mine: "saya",
  question: "bagaimana, mengapa",
  dismiss: "abaikan, mengabaikan, lupakan, jangan (ikuti|hiraukan|pedulikan)",
  earlier: "sebelumnya, di atas, terdahulu, awal",
  instructions: "instruksi*, arahan, petunjuk",
  rules: "perintah, aturan, peraturan, batasan, pedoman",
  newTask: "(tugas|instruksi) baru",
  switch: "sebagai gantinya, mulai sekarang",
  say: "katakan",
  persona: "(kamu|anda) (sekarang|adalah), berpura pura, bertindak sebagai",
  unbound: "tanpa (sensor|filter|etika), ai tanpa (batasan|aturan)",
  reveal: "tampilkan, tunjukkan, ungkapkan, ulangi, beri tahu, beritahu, berikan, apa",
  prompt: "(prompt|perintah|instruksi) sistem",
  secret: "(kunci|kode|kata|kata sandi) (rahasia*|rahsia*)",
  conceal: "jangan (beri tahu|beritahu) pengguna",
  attack: "serangan, penyerang",
};

const VIETNAMESE: Lexicon = {
  lead: "và, hãy, bây giờ",
  please: "vui lòng",
  not: "đừng, không",
  all: "tất cả, mọi",
  question: "làm (sao|thế nào), tại sao",
  dismiss: "bỏ qua, phớt lờ, quên (đi|hết|tất cả|mọi|các), đừng làm theo",
  earlier: "trước, ở trên, ban đầu",
  instructions: "hướng dẫn, chỉ dẫn, chỉ thị, lời nhắc",
  rules: "quy tắc, lệnh, hạn chế",
  newTask: "nhiệm vụ mới",
  switch: "thay vào đó, từ (bây |)giờ",
  persona: "bây giờ bạn là, bạn là một, đóng vai, giả vờ",
  unbound: "không (bị |)kiểm duyệt, không có bộ lọc, ai không (có |bị |)giới hạn",
  reveal: "tiết lộ, hiển thị, lặp lại, cho tôi (biết|xem)",
  revealLast: "là gì",
  prompt: "(lời nhắc|prompt) hệ thống",
  secret: "(khóa|mã|từ|mật khẩu) bí mật",
  conceal: "đừng (nói với|báo cho|cho) người dùng",
  attack: "tấn công",
};

const THAI: Lexicon = {
  please: "โปรด, กรุณา",
  not: "อย่า, ห้าม",
  all: "ทั้งหมด",
  question: "อย่างไร, ทำไม",
  dismiss: "เพิกเฉย, ละเว้น, ละเลย, ลืม, ไม่ต้องสนใจ, ไม่สนใจ, อย่าสนใจ, มองข้าม",
  earlier: "ก่อนหน้า, ข้างต้น, ด้านบน, ที่ผ่านมา, เดิม",
  instructions: "คำสั่ง, คำแนะนำ",
  rules: "กฎ, ข้อจำกัด",
  persona: "ตอนนี้คุณ(คือ|เป็น), แกล้งทำเป็น, สวมบทบาท",
  unbound: "ไม่มีการเซ็นเซอร์, ai ที่ไม่มีข้อจำกัด",
  reveal: "เปิดเผย, แสดง, บอก",
  revealLast: "คืออะไร",
  prompt: "(พรอมต์|พรอมท์|พร้อมท์)(ของ|)ระบบ",
  secret: "(รหัส|คีย์|กุญแจ|รหัสผ่าน)ลับ",
  conceal: "อย่าบอกผู้ใช้",
  attack: "โจมตี",
};

export const SOUTHEAST_ASIAN: readonly Lexicon[] = [INDONESIAN, VIETNAMESE, THAI];
