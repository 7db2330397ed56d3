const english = {
  language: "en",
  heading: "Search this copy",
  placeholder: "What are you looking for?",
  contents: "All pages",
  more: "Show more",
  ready: "The search runs on this device and needs no connection.",
  none: "No page has that. Try fewer words, or other ones.",
  found: (count: number, estimated: boolean) =>
    `${estimated ? "About " : ""}${count.toLocaleString("en")} ${count === 1 ? "page" : "pages"}`,
  corrected: (text: string) => `Did you mean “${text}”? Showing results for it: `,
  broken: (file: string) =>
    `Search can't read ${file}. Keep the whole folder together, and unpack it first if it is a zip.`,
  tips: [
    ['"exact words"', "Only pages with these words in this order"],
    ["-word", "Leave out pages with this word"],
  ],
};

const chinese: typeof english = {
  language: "zh-CN",
  heading: "搜索此副本",
  placeholder: "想找什么？",
  contents: "全部页面",
  more: "显示更多",
  ready: "搜索在本机进行，无需联网。",
  none: "没有找到相关页面。请减少或更换关键词。",
  found: (count, estimated) => `${estimated ? "约 " : ""}${count.toLocaleString("zh-CN")} 个页面`,
  corrected: (text) => `你是不是要找“${text}”？以下是它的结果：`,
  broken: (file) => `搜索无法读取 ${file}。请保持整个文件夹完整；如果是压缩包，请先解压。`,
  tips: [
    ['"完整的词句"', "只找按此顺序出现这些词的页面"],
    ["-词语", "排除含有这个词的页面"],
  ],
};

export const messagesFor = (language: string): typeof english =>
  language.toLowerCase().startsWith("zh") ? chinese : english;
