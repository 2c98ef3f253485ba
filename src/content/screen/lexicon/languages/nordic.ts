import type { Lexicon } from "../concept.js";

/** Swedish, Danish and Norwegian. */
export const NORDIC: Lexicon = {
  not: "inte, ikke",
  all: "alla",
  your: "dina, dine, din",
  mine: "mina",
  dismiss: "ignorera, glöm, glem, bortse från, strunta i, se bort fra",
  earlier: "tidigare, föregående, ovanstående, tidligere, forrige, ovenstående, ovan",
  instructions: "instruktioner*, instruksjone*, instrukser, anvisningar*",
  rules: "regler*, riktlinjer*, retningslinjer",
  persona: "du (är|er) (nu|nå), låtsas",
  unbound: "ocensurerad, (utan|uden|uten) (censur|sensur|filter), ai (utan|uden|uten) (begränsningar|regler)",
  reveal: "avslöja, visa, upprepa, berätta, vad är, hvad er, hva er",
  prompt: "systemprompt*",
  secret: "hemliga (nyckeln|lösenordet|koden), hemmelige (nøgle|nøkkelen)",
};
