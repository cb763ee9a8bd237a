// Names in the order of their pinyin. A browser reads each character the commonest way, which is wrong for some surnames.

/** Each such surname, and a character that is read only as the surname is. The longer come first. */
const READINGS = [
  ..."万俟墨齐 萬俟墨齐 尉迟玉迟 尉遲玉迟 长孙掌孙 長孫掌孙".split(" ").map((each) => [each.slice(0, 2), each.slice(2)]),
  ..."覃秦 曾增 单善 單善 区欧 區欧 解谢 仇求 查渣 朴瓢 翟宅 沈审 缪妙 繆妙 盖葛 蓋葛 乐月 樂月 种虫 種虫 折舌 召绍 繁婆 员运 員运 都督 秘必".split(" ").map((each) => [...each]),
];
const collator = new Intl.Collator("zh-u-co-pinyin", { numeric: true });

/** A name with its surname, also after 老, 小 or 阿, written as it is read. */
function spoken(/** @type {string} */ name) {
  const start = /^[老小阿]./.test(name) ? 1 : 0, [surname, reading] = READINGS.find(([each]) => name.startsWith(each, start)) ?? ["", ""];
  // The surname stays too, so that 覃 and 秦 don't get mixed.
  return name.slice(0, start) + reading + (surname && "\uffff") + name.slice(start);
}

/** @type {(one: string, other: string) => number} */
export const compareNames = (one, other) => collator.compare(spoken(one), spoken(other));
