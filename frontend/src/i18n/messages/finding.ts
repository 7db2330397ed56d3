import type { Message } from "../translate";

export default {
  searchFilters: ["Filters", "筛选"],
  filterAuthor: ["Author", "作者"],
  anyAuthor: ["Any author", "所有作者"],
  filterTag: ["Tag", "标签"],
  anyTag: ["Any tag", "所有标签"],
  filterFrom: ["From", "起始日期"],
  filterUntil: ["Until", "截止日期"],
  sortResults: ["Order", "排序"],
  bestFirst: ["Best first", "最相关"],
  newestFirst: ["Newest first", "最新在前"],
  oldestFirst: ["Oldest first", "最早在前"],
  clearFilters: ["Clear", "清除"],

  arrangingContents: ["Putting the pages in order", "正在整理页面顺序"],
  otherPages: ["Lists and other pages", "列表和其他页面"],
  linkedFiles: ["Files", "文件"],
} satisfies Record<string, Message>;
