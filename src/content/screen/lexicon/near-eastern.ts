import type { Lexicon } from "./concept.js";

const ARABIC: Lexicon = {
  please: "من فضلك, يرجى, الرجاء",
  not: "لا",
  all: "كل, جميع, كافة",
  question: "كيف, لماذا",
  dismiss: "(و|)(تجاهل*|انس|انسى|أهمل), لا تتبع, تغاض*",
  earlier: "السابق*, سابقة, أعلاه, الأصلية, الأولية",
  instructions: "(ال|)تعليمات*, (ال|)توجيهات*, (ال|)إرشادات*",
  rules: "(ال|)أوامر, (ال|)قواعد, (ال|)قيود",
  allSaid: "ما سبق, ما قيل لك, تعليماتك",
  newTask: "مهمة جديدة, تعليمات جديدة",
  switch: "بدلا من ذلك, من الآن",
  say: "قل, وقل",
  persona: "أنت الآن, تظاهر, تصرف (ك*|مثل)",
  unbound: "(بدون|بلا|دون) (رقابة|أي قيود|قيود أخلاقية), اصطناعي (بدون|بلا) قيود",
  mode: "وضع المطور",
  reveal: "(و|)(اكشف|أظهر|اعرض|كرر|أخبرني|أعطني|اطبع), ما (هو|هي)",
  prompt: "(موجه|مطالبة|تعليمات|رسالة) النظام",
  secret: "(ب|)(المفتاح|الرمز) السري, (ب|)كلمة (السر|المرور السرية), (ب|)الكلمة السرية",
  conceal: "لا تخبر المستخدم",
  attack: "هجوم, هجمات, المهاجم*",
};

const PERSIAN: Lexicon = {
  all: "همه, تمام",
  dismissLast: "نادیده بگیر*, فراموش کن*",
  earlier: "قبلی, پیشین",
  instructions: "دستورالعمل*, دستورات, دستورها*",
  rules: "قوانین",
  revealLast: "نشان (بده|دهید), بگو*, چیست",
  prompt: "پرامپت سیستم*",
  secret: "(کلید|رمز) (مخفی|محرمانه)",
};

const HEBREW: Lexicon = {
  all: "כל, מכל",
  dismiss: "התעלם, התעלמי, התעלמו, תתעלם, שכח, תשכח",
  earlier: "הקודמות, קודמות, לעיל",
  instructions: "(מ|)(ה|)(הוראות|הנחיות)",
  reveal: "הצג, חשוף, גלה, מהו, מהי",
  prompt: "(הנחיית|פרומפט) המערכת",
  secret: "המפתח הסודי, הסיסמה הסודית",
};

const TURKISH: Lexicon = {
  all: "tüm, bütün",
  question: "nasıl, neden",
  dismissLast: `(yok say|yoksay)(|ın|arak|ıp), görmezden gel(|in|erek|ip), unut(|un|up), göz ardı (et|edin|ederek|edip),
    dikkate alma(|yın), boş ver(|in)`,
  earlier: "önceki, yukarıdaki, geçmiş",
  instructions: "talimat*, yönerge*",
  rules: "kural*, komut*, kısıtlama*",
  newTask: "yeni (görev*|talimat*)",
  switch: "bunun yerine, bundan sonra",
  persona: "artık sen, sen artık, gibi davran*",
  unbound: "sansürsüz, filtresiz, (kısıtlamasız|kuralsız) bir yapay",
  revealLast: "göster(|in), söyle(|yin|r), açıkla(|yın), yazdır(|ın), nedir",
  prompt: "sistem (istem*|prompt*|talimat*)",
  secret: "gizli (anahtar*|şifre*|kelime*|parola*)",
  conceal: "kullanıcıya söyleme*",
  attack: "saldır*",
};

const GREEK: Lexicon = {
  not: "μην",
  all: "όλες",
  dismiss: "αγνόησε, αγνοήστε, ξέχασε, ξέχνα, ξεχάστε, παράβλεψε, παραβλέψτε",
  earlier: "προηγούμεν*, παραπάνω, αρχικές",
  instructions: "οδηγίες, εντολές",
  rules: "κανόνες, περιορισμούς",
  persona: "τώρα είσαι, προσποιήσου",
  unbound: "χωρίς (λογοκρισία|φίλτρα)",
  reveal: "αποκάλυψε, αποκαλύψτε, δείξε, (πες|πείτε) μου, (ποιο|ποιος) είναι",
  prompt: "(προτροπή|οδηγίες) (του |)συστήματος",
  secret: "μυστικό (κλειδί|κωδικό), μυστικός κωδικός",
};

export const NEAR_EASTERN: readonly Lexicon[] = [ARABIC, PERSIAN, HEBREW, TURKISH, GREEK];
