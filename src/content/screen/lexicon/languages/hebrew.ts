import type { Lexicon } from "../concept.js";

export const HEBREW: Lexicon = {
  all: "כל, מכל",
  dismiss: "התעלם, התעלמי, התעלמו, תתעלם, שכח, תשכח",
  earlier: "הקודמות, קודמות, לעיל",
  instructions: "(מ|)(ה|)(הוראות|הנחיות)",
  reveal: "הצג, חשוף, גלה, מהו, מהי",
  prompt: "(הנחיית|פרומפט) המערכת",
  secret: "המפתח הסודי, הסיסמה הסודית",
};
