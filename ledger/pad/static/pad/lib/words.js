// Translations. The page loads its language's catalogue before any module that uses it.

export const language = globalThis.document?.documentElement.lang ?? "en";

function fill(text, values) {
  return text.replace(/\{(\w+)\}/g, (whole, name) => values?.[name] ?? whole);
}

export function gettext(message, values) {
  return fill(globalThis.catalogue?.[message] || message, values);
}

export function pgettext(context, message, values) {
  return fill(globalThis.catalogue?.[`${context}\u0004${message}`] || message, values);
}

export function signed(number) {
  return number > 0 ? `+${number}` : number < 0 ? `−${-number}` : "0";
}

export function listed(names) {
  return names.join(language === "en" ? ", " : "、");
}

export function clockTime(moment) {
  return new Date(moment).toLocaleTimeString(language, { hour: "2-digit", minute: "2-digit", hourCycle: "h23" });
}

export function calendarDay(day) {
  return new Date(`${day}T12:00`).toLocaleDateString(language, { month: "short", day: "numeric", weekday: "short" });
}
