// Words in the main languages. Roles, structure and what a control is seen to do come first; these settle the rest.

const anyOf = (words: string, before = "", after = ""): ((text: string) => boolean) => {
  let pattern: RegExp | undefined;
  return (text) => (pattern ??= new RegExp(`${before}(?:${words})${after}`, "iu")).test(text);
};
/** Chinese, Japanese and Korean words need no space beside them. */
const wordStart = "(?<![a-zà-ÿа-яё])";
const wordEnd = "(?![a-zà-ÿа-яё])";

/** What no click of ours may risk, even though only GET can leave the page. */
export const soundsHarmful = anyOf(
  "(log|sign) ?(out|off)|delete|remove|destroy|erase|discard|unsubscribe|deactivate|add to (cart|basket|bag)|buy( now)?|check ?out|" +
    "(up|down)?vote|(un)?like|(un)?follow|" +
    "abmelden|ausloggen|löschen|entfernen|kaufen|(se )?déconnecter|déconnexion|supprimer|acheter|cerrar sesión|salir|eliminar|borrar|comprar|" +
    "sair|excluir|apagar|esci|disconnetti|elimina|uitloggen|verwijder(en)?|wyloguj|usuń|çıkış|sil|выйти|выход|удалить|купить|" +
    "退出|注销|註銷|登出|删除|刪除|移除|购买|購買|购物车|購物車|点赞|ログアウト|削除|購入|로그아웃|삭제|구매|تسجيل الخروج|حذف",
  wordStart,
  wordEnd,
);

/** Those of the harmful words that are also common in headings, as in "Where to buy". */
export const withoutMildWords = (text: string): string =>
  text.replace(/\b(buy|check ?out|like|follow|vote|kaufen|acheter|comprar)\b|купить|购买|購買|購入|구매/giu, "");

/** Asks for more of the same list. */
export const asksForMore = anyOf(
  "(load|show|view|see|display|get) (\\S+ ){0,2}(more|older|earlier|previous|next|all|additional|remaining)|^more( \\S+)?$|^older \\S+$|\\d+ more|" +
    "(mehr|weitere|ältere)( \\S+){0,2} (laden|anzeigen)|^mehr$|(voir|afficher|charger)( en)? (plus|davantage|la suite|tout)|^plus d|" +
    "(cargar|ver|mostrar|carregar) (más|mais|todos?)|(carica|mostra|vedi) (altr[aeio]|di più|tutt[io])|meer (laden|tonen|weergeven)|(laad|toon) meer|" +
    "(pokaż|wczytaj|załaduj) więcej|daha fazla|(показать|загрузить|смотреть) (ещ[её]|больше|все)|^ещ[её]|" +
    "更多|继续加载|繼續載入|点击加载|查看全部|显示全部|顯示全部|もっと(見る|みる|読み込む|表示)|さらに(表示|読み込む)|더 ?보기|المزيد|और (देखें|लोड)|xem thêm|tải thêm|muat lebih|lihat lebih",
);

/** Opens something that is folded away. */
export const opens = anyOf(
  "read (more|on|all|the rest|full)|continue reading|show|expand|reveal|unfold|spoiler|details|toggle|view (full|answer|solution|source|code)|full (text|story)|more|" +
    "\\d+ ?(comments?|repl(y|ies)|reviews?|kommentare?|antworten|commentaires?|réponses?|comentarios?|comentários?|комментари\\S+|[条條则則个](评论|評論|回复|回覆)|件のコメント)|" +
    "weiterlesen|mehr|anzeigen|aufklappen|lire la suite|afficher|déplier|leer más|seguir leyendo|mostrar|l(eia|er) mais|leggi (tutto|di più)|mostra|lees (meer|verder)|" +
    "czytaj|rozwiń|pokaż|devamını|göster|читать|подробнее|показать|развернуть|спойлер|" +
    "展开|展開|阅读全文|閱讀全文|全文|更多|显示|顯示|查看|详情|隐藏内容|剧透|続きを読む|もっと|表示|開く|ネタバレ|더 ?보기|펼치기|المزيد|عرض",
  wordStart,
  wordEnd,
);

export const meansNext = anyOf(
  "next|forward|weiter|nächste[rs]?|suivante?|siguiente|próxim[oa]|seguinte|successiv[oa]|avanti|volgende|następn[ya]|sonraki|далее|впер[её]д|следующ\\S+|下一|次[への]|다음|التالي|^[›»>→❯▶]$",
  wordStart,
  wordEnd,
);

export const meansPrevious = anyOf(
  "prev(ious)?|back|zurück|vorherige[rs]?|précédente?|anterior|precedente|indietro|vorige|poprzedni[ae]?|önceki|назад|предыдущ\\S+|上一|前[への]|이전|السابق|^[‹«<←❮◀]$",
  wordStart,
  wordEnd,
);

export const aboutConsent = anyOf(
  "cookie|consent|gdpr|privacy|tracking|personal (data|information)|datenschutz|einwillig|zustimm|confidentialité|vie privée|traceurs|privacidad|consentim|consenso|toestemming|" +
    "ciasteczk|prywatnoś|çerez|kakor|eväste|куки|конфиденциальн|персональных данных|隐私|隱私|个人信息|個人情報|クッキー|プライバシー|쿠키|개인정보|ملفات تعريف الارتباط|कुकी",
);

export const answersConsent = anyOf(
  "accept|agree|allow|reject|decline|deny|refuse|got it|understand|^ok|close|dismiss|continue|necessary|essential|manage|customi[sz]e|akzept|zustimm|ablehn|einverstanden|verstanden|" +
    "compris|accord|acept|rechaz|entend|aceit|accett|rifiut|akkoord|weiger|akcept|zgadzam|kabul|godkän|hyväksy|принять|принима|соглас|понятно|хорошо|" +
    "同意|接受|拒绝|拒絕|知道了|允许|确定|关闭|承諾|許可|閉じる|동의|수락|확인|موافق|قبول|^[×✕✖x]$",
);

/** Asks the visitor to subscribe, sign up or install. */
export const solicits = anyOf(
  "newsletter|subscribe|sign up|mailing list|your inbox|(get|open in|download|install) (the |our )?app|abonn|infolettre|suscr[ií]b|boletín|inscreva|assine|iscriviti|nieuwsbrief|" +
    "zapisz się|bülten|подпи[сш]|рассылк|订阅|訂閱|电子报|電子報|(打开|下载) ?app|app ?内打开|扫码关注|メルマガ|メールマガジン|ニュースレター|購読|구독|뉴스레터|اشترك",
);

export const saysLoading = anyOf(
  "loading|please wait|wird geladen|chargement|cargando|carregando|caricamento|загрузка|加载中|載入中|正在加载|読み込み中|로딩",
  "^\\W*",
  "[^\\p{L}]*$",
);

export function onlineWords(): string {
  const chinese =
    /^zh/i.test(document.documentElement.lang) ||
    (!document.documentElement.lang && /\p{Script=Han}/u.test(document.title));
  return chinese ? "在线播放（需要联网）" : "Play online (needs internet)";
}
