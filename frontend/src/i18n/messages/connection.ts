export default {
  proxy: ["Proxy", "代理"],
  proxyHint: [
    "Its address, such as 127.0.0.1:7890 or socks5://127.0.0.1:1080.",
    "代理地址，例如 127.0.0.1:7890 或 socks5://127.0.0.1:1080。",
  ],
  proxyScriptSet: [
    "This computer uses a proxy script ({address}), which Sitekeep does not run. If sites can’t be reached, enter the proxy’s address here.",
    "这台电脑使用了代理脚本（{address}），而 Sitekeep 不会运行它。如果网站无法访问，请在这里填写代理地址。",
  ],
  askForLanguage: ["Ask for pages in", "请求的页面语言"],
  myLanguages: ["My languages", "我的语言"],
  sitesOwnLanguage: ["The site’s choice", "由网站决定"],
  saveDespiteCertificate: ["Save anyway", "仍然保存"],
  certificateRisk: [
    "You can save it anyway. Sitekeep then can’t be sure who is answering, so it sends no sign-in.",
    "你仍然可以保存。但 Sitekeep 无法确认对方的身份，因此不会发送登录信息。",
  ],
  usesPlainHttp: [
    "This site has no working secure connection, so it will be saved over an unencrypted one.",
    "此网站没有可用的安全连接，因此将通过未加密的连接保存。",
  ],
  getAnyway: ["Get it anyway", "仍然获取"],
  getAllAnyway: ["Get them all anyway", "全部仍然获取"],
  downloadedOf: ["{done} of {total}", "已下载 {done}，共 {total}"],
  largeFiles: ["{count} large files", "{count} 个大文件"],
  videoQuality: ["Videos", "视频"],
  videoNone: ["Leave them out", "不保存"],
  videoSmall: ["Up to 720p (about {size} an hour)", "最高 720p（每小时约 {size}）"],
  videoBest: ["The best there is ({size} an hour or more)", "最高画质（每小时 {size} 或更多）"],
} as const;
