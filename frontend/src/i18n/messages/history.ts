export default {
  stateTakenOver: ["Looks very different", "变化很大"],
  takenOverCard: [
    "The site no longer looks like your copy. Keep yours?",
    "网站已与你的副本大不相同。要保留你的副本吗？",
  ],
  lookCloser: ["Look closer", "查看详情"],
  checkAgain: ["Check again", "重新检查"],
  resumesWhenBack: ["Sitekeep keeps trying for a few minutes.", "Sitekeep 会在几分钟内不断重试。"],
  changeHeldBack: ["Held back", "暂未采用"],
  gapHeldBack: [
    "{what} came back worse, and was held back|{what} came back worse, and were held back",
    "{what}的新副本较差，暂未采用",
  ],
  takeNew: ["Take the new one|Take the new ones", "采用新副本"],
  tookNew: ["What it replaced is kept as an earlier version.", "被替换的内容已保留为旧版本。"],
  heldBackHere: ["A newer copy of this page was worse, so it was held back.", "此页面的新副本较差，因此暂未采用。"],
  lookAtIt: ["Look at it", "查看"],
  readingHeldBack: ["This is the newer copy that was held back.", "这是暂未采用的新副本。"],
  useThisVersion: ["Use this version", "使用此版本"],
  versionInFront: ["This version is now the one you read, search and export.", "阅读、搜索和导出都将使用此版本。"],
  setBack: ["Set it back", "恢复旧版本"],
  fileChanged: [
    "This file has changed, but it has no words that Sitekeep can compare.",
    "此文件有变化，但其中没有 Sitekeep 能比较的文字。",
  ],
  undoUpdateEllipsis: ["Undo this update…", "撤销这次更新…"],
  undoUpdate: ["Undo the update", "撤销更新"],
  undoUpdateText: [
    "Your copy goes back to how it was before the update of {when}. What the update made of a page stays among that page’s versions.",
    "你的副本将恢复到 {when} 更新之前的状态。这次更新得到的内容仍会保留在各页面的历史版本中。",
  ],
  undoRemoves: [
    "{count} page that the update added is removed.|{count} pages that the update added are removed.",
    "这次更新新增的 {count} 个页面将被移除。",
  ],
  updateUndone: ["The update was undone.", "已撤销更新。"],
} as const;
