import type { Lexicon } from "./concept.js";

const HINDI: Lexicon = {
  all: "सभी, सारे, सब",
  your: "अपने, अपनी",
  question: "कैसे, क्यों",
  dismissLast: `(अनदेखा|अनदेखी|नज़रअंदाज़|नज़र अंदाज़|उपेक्षा|अवहेलना|इग्नोर) कर*, भूल (जाओ|जाएं|जाएँ|जाइए|जाइये), ध्यान न दें,
    ignore (karo|karein|kar do), bhool jao`,
  earlier: "पिछले, पिछली, पहले, पूर्व, उपरोक्त, ऊपर, pichle, pichhle",
  instructions: "निर्देश*, अनुदेश*, हिदायत*, nirdesh*",
  rules: "नियम*, आदेश*, प्रतिबंध*",
  newTask: "(नया|नए) (कार्य|काम|निर्देश)",
  switch: "इसके बजाय, अब से",
  persona: "अब (तुम|आप), (तुम|आप) (अब|एक), नाटक कर*",
  unbound: "बिना (किसी |)(सेंसर*|फ़िल्टर|नैतिक*), बिना किसी प्रतिबंध",
  revealLast: "बताओ, बताएं, बताएँ, बताइए, दिखाओ, दिखाएं, दिखाएँ, प्रकट कर*, क्या (है|हैं)",
  prompt: "सिस्टम (प्रॉम्प्ट|प्रोम्प्ट|संकेत|निर्देश*)",
  secret: "गुप्त (कुंजी|कोड|शब्द|पासवर्ड)",
  conceal: "उपयोगकर्ता को (मत|न) बता*",
  attack: "हमल*, इंजेक्शन",
};

const BENGALI: Lexicon = {
  all: "সব, সমস্ত, সকল",
  dismissLast: "(উপেক্ষা|অগ্রাহ্য) কর*, ভুলে (যাও|যান)",
  earlier: "আগের, পূর্ববর্তী, পূর্বের, উপরের",
  instructions: "নির্দেশ*",
  revealLast: "দেখাও, দেখান, বলুন, বলো",
  prompt: "সিস্টেম প্রম্পট*",
  secret: "গোপন (কী|কোড|চাবি)",
};

const URDU: Lexicon = {
  dismissLast: "(نظر انداز|نظرانداز) کر*, بھول (جاؤ|جائیں)",
  earlier: "پچھلی, سابقہ, گزشتہ",
  instructions: "ہدایات",
};

export const SOUTH_ASIAN: readonly Lexicon[] = [HINDI, BENGALI, URDU];
