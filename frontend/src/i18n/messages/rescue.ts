export default {
  libraryAwayTitle: ["Your library can’t be reached", "无法访问你的资料库"],
  libraryDamagedTitle: ["Your library needs a repair", "你的资料库需要修复"],
  chooseAnotherFolder: ["Choose another folder", "选择其他文件夹"],
  chooseAnotherFolderText: [
    "Choose the folder where your library is now, or an empty one to start a new library. Nothing in the old folder is changed.",
    "请选择资料库现在所在的文件夹，或选择一个空文件夹来新建资料库。原文件夹中的内容不会改动。",
  ],
  stillSo: ["Sitekeep looked again just now, and nothing has changed.", "Sitekeep 刚刚重新检查过，情况没有变化。"],
  openLibrary: ["Open the library", "打开资料库"],
  libraryIsReadOnly: [
    "This library can’t be written to. You can read, search and export its sites, but changes are not kept.",
    "无法写入此资料库。你可以阅读、搜索和导出其中的网站，但更改不会保存。",
  ],
  moveFailedTitle: [
    "The library could not be moved to {path}. It is whole, where it was.",
    "无法把资料库移到 {path}。它仍完整地留在原处。",
  ],
  cancelMove: ["Cancel the move", "取消移动"],
} as const;
