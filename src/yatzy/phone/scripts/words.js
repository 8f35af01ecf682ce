// The shell's own texts, which the build takes from each language's phone.toml.

import WORDS from "built:words";
import { memory } from "./memory.js";

export function language() {
  const wishes = [memory.language, ...navigator.languages.map((code) => code.toLowerCase().split("-")[0])];
  const spoken = (wish) => Object.keys(WORDS).find((code) => WORDS[code].known_as.includes(wish));
  return wishes.map(spoken).find(Boolean) ?? "en";
}

export const hasText = (key) => key in WORDS.en;

export function text(key, values = {}) {
  const words = WORDS[language()];
  const chosen = (values.count === 1 && words[`${key}.one`]) || words[key];
  return chosen.replace(/{(\w+)}/g, (_, name) => values[name]);
}

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

export const button = (key, onclick, className = "") =>
  element("button", { type: "button", onclick, className }, text(key));
