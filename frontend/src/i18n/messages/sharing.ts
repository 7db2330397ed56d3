export default {
  shareEllipsis: ["Share on this network…", "在局域网中共享…"],
  shareTitle: ["Share on this network", "在局域网中共享"],
  shareText: [
    "Any phone or computer on the same network can read, search and download the sites that you tick, with no internet. Your bookmarks, notes and other sites stay private.",
    "同一网络中的手机和电脑无需联网，就能阅读、搜索和下载你勾选的网站。你的书签、笔记和其他网站不会被共享。",
  ],
  sitesToShare: ["Sites to share", "要共享的网站"],
  shareNetwork: ["Network", "网络"],
  onlyThisComputer: ["Only this computer, to try it", "仅限这台电脑（试用）"],
  shareNoNetwork: [
    "This computer is on no network that others could join. Connect it to the room’s Wi-Fi or a phone’s hotspot, then open this again.",
    "这台电脑没有连接他人可加入的网络。请先连接 Wi-Fi 或手机热点，再重新打开此窗口。",
  ],
  sharePrivate: [
    "“{title}” was saved while signed in. Its pages may show your name, your messages or what only members should see.",
    "“{title}”是在登录状态下保存的，其页面可能含有你的姓名、私信或仅限会员查看的内容。",
  ],
  startSharing: ["Start sharing", "开始共享"],
  shareAnyway: ["Share it anyway", "仍然共享"],
  changeShared: ["Share these", "共享所选网站"],
  stopSharing: ["Stop sharing", "停止共享"],
  scanToRead: [
    "Join the same Wi-Fi, then scan the code or type the address. Sharing ends when you close Sitekeep.",
    "连接同一个 Wi-Fi，然后扫描二维码或输入地址。关闭 Sitekeep 时共享即结束。",
  ],
  shareTrouble: [
    "If a phone can’t open it, let Sitekeep through this computer’s firewall. Some guest networks keep devices apart; a phone’s hotspot doesn’t.",
    "如果手机打不开，请在这台电脑的防火墙中允许 Sitekeep。有些访客网络会隔离设备，可改用手机热点。",
  ],
  qrCode: ["QR code of the address", "地址的二维码"],
  sharingNow: [
    "Sharing {count} site on this network|Sharing {count} sites on this network",
    "正在局域网中共享 {count} 个网站",
  ],
  showAddress: ["Show the address", "显示地址"],
} as const;
