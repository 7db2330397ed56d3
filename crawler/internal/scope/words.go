package scope

import (
	"strings"
	"sync"
	"unicode"
)

// wording is how one kind of action is written. Lists are separated by commas.
type wording struct {
	rule Rule
	// verbs are as addresses write them, without separators.
	verbs string
	// labels could also be an article's title; commands could not.
	labels, commands string
}

func wordings() []wording {
	return []wording{{
		SignOut,
		"logout,logoff,signout,signoff,abmelden,ausloggen,deconnexion,déconnexion,deconnecter,cerrarsesion,desconectar,uitloggen,wyloguj,tuichu,zhuxiao,退出,注销,登出",
		"",
		"log out,logout,log off,logoff,sign out,signout,sign off,log me out,abmelden,ausloggen,déconnexion,se déconnecter,me déconnecter,cerrar sesión,salir,desconectar," +
			"desconectarse,sair,terminar sessão,encerrar sessão,esci,disconnetti,uitloggen,afmelden,wyloguj,wyloguj się,выйти,выход,çıkış yap,退出,退出登录,安全退出,退出登錄,登出,注销,註銷," +
			"ログアウト,サインアウト,로그아웃,تسجيل الخروج,लॉग आउट,đăng xuất,keluar",
	}, {
		Delete,
		"delete,del,destroy,remove,trash,purge,erase,loeschen,löschen,entfernen,supprimer,eliminar,borrar,excluir,apagar,elimina,verwijderen,shanchu,删除",
		"delete,remove,destroy,trash,discard,löschen,entfernen,supprimer,effacer,eliminar,borrar,excluir,apagar,remover,elimina,cancella,verwijderen,usuń,удалить,sil,删除,刪除,移除,削除,삭제,حذف,हटाएं,xóa,hapus",
		"delete this,delete this post,delete post,delete comment,move to trash,削除する,삭제하기",
	}, {
		Reply,
		"reply,newreply,postreply,posting,newthread,newtopic,newpost,antworten,repondre,responder,rispondi,huifu,回复",
		"reply,respond,antworten,répondre,responder,rispondi,reageer,odpowiedz,ответить,yanıtla,回复,回覆,回帖,返信,답글,댓글 달기,رد,trả lời,balas",
		"post reply,post a reply,add reply,quick reply,reply with quote,reply to this,reply to thread,new topic,new thread,post new thread,发表回复,快速回复,发新帖,返信する",
	}, {
		Quote,
		"quote,multiquote,zitieren,citer,citar,yinyong",
		"quote,zitieren,zitat,citer,citar,cita,citeer,cytuj,цитата,цитировать,alıntı,引用,인용,اقتباس,trích dẫn",
		"multi quote,quote this,quote this post,引用回复,引用する,引用返信",
	}, {
		Edit,
		"edit,modify,bearbeiten,modifier,editer,editar,modifica,bewerken,bianji,编辑",
		"edit,modify,bearbeiten,ändern,modifier,éditer,editar,modificar,modifica,bewerken,edytuj,править,редактировать,изменить,düzenle,编辑,編輯,修改,編集,편집,수정,تعديل,تحرير,संपादित करें,sửa,sunting",
		"edit this page,edit page,edit source,edit post,edit this post,edit section,seite bearbeiten,quelltext bearbeiten,modifier le code,modifier cette page,editar esta página,править код,编辑此页,编辑本页,编辑源代码,編集する,ソースを編集",
	}, {
		AddToCart,
		"addtocart,addcart,cartadd,addtobasket,addbasket,basketadd,addtobag,addtowishlist,addtocompare,buynow,indenwarenkorb,ajouteraupanier",
		"",
		"add to cart,add to basket,add to bag,add to trolley,add to shopping cart,add to wishlist,add to wish list,add to compare,in den warenkorb,in den einkaufswagen,ajouter au panier," +
			"añadir al carrito,agregar al carrito,añadir a la cesta,adicionar ao carrinho,aggiungi al carrello,in winkelwagen,do koszyka,dodaj do koszyka,в корзину,добавить в корзину,sepete ekle," +
			"加入购物车,添加到购物车,放入购物车,加入購物車,カートに入れる,カートに追加,장바구니 담기,장바구니에 담기,أضف إلى السلة,thêm vào giỏ hàng",
	}, {
		History,
		"history,revisions,revision,diff,mobilediff,comparepages,historysubmit,versionen,historique,historial",
		"history,revisions,diff,differences,compare,changes,versionen,unterschied,historique,historial,histórico,cronologia,история,历史,歷史,差异,履歴,差分,역사,비교",
		"view history,page history,edit history,old revisions,show changes,compare revisions,versionsgeschichte,ältere versionen,voir l historique,anciennes révisions,ver historial,ver histórico," +
			"история правок,查看历史,页面历史,修订历史,檢視歷史,履歴表示,履歴を表示,역사 보기",
	}}
}

type words struct {
	verbs, parameters map[string]Rule
	labels            map[string]label
	// nouns may stand beside a verb in an address; commands are other actions, and twoFaced may be; writing names folders of articles.
	nouns, commands, twoFaced, writing, signIn map[string]bool
}

var vocabulary = sync.OnceValue(func() *words {
	w := &words{
		verbs: map[string]Rule{}, labels: map[string]label{},
		parameters: map[string]Rule{
			"addtocart": AddToCart, "addtobasket": AddToCart, "addtowishlist": AddToCart, "addtocompare": AddToCart, "removeitem": Delete,
			"replytocom": Reply, "replyto": Reply, "repquote": Quote, "veaction": Edit, "oldid": History, "diff": History, "difftype": History, "rev2": History,
		},
		nouns: set("do user users member account session post posts comment topic thread message msg item page entry photo image file album record " +
			"product article profile confirm form checkout ajax auth wp all php cookies"),
		commands: set("post2 vote upvote downvote like unlike thank thanks rate subscribe unsubscribe watch unwatch follow unfollow bookmark favorite " +
			"markread markasread reporttm addsubscription removesubscription flag notify revert rollback undo move lock unlock ban approve upload submit save send sendtopic " +
			"email emailuser compose raw backlink admin export exportpdf printpage formedit"),
		twoFaced: set("post new info report recent media recommend"),
		writing: set("docs doc documentation manual manuals handbook reference ref api apis help hilfe aide ayuda guide guides guia tutorial tutorials learn howto faq " +
			"support kb blog news magazine article articles wiki tag tags category glossary dictionary definition commands command functions methods man sql syntax library"),
		signIn: set("login logon signin signon signup register wplogin userlogin specialuserlogin sessionnew sessionsnew sso oauthauthorize oauth2authorize " +
			"anmelden anmeldung einloggen connexion iniciarsesion entrar accedi inloggen denglu 登录"),
	}
	for _, wording := range wordings() {
		for verb := range strings.SplitSeq(wording.verbs, ",") {
			w.verbs[verb] = wording.rule
		}
		for text := range strings.SplitSeq(wording.labels, ",") {
			w.labels[text] = label{rule: wording.rule, whole: true}
		}
		for text := range strings.SplitSeq(wording.commands, ",") {
			w.labels[text] = label{rule: wording.rule, whole: true, unmistakable: true}
		}
	}
	delete(w.labels, "")
	return w
})

func set(list string) map[string]bool {
	members := map[string]bool{}
	for member := range strings.FieldsSeq(list) {
		members[member] = true
	}
	return members
}

// verbIn knows a name that is a verb, alone or with a plain noun: "sign_out", "editpost", "user.logout".
func verbIn(name string) Rule {
	const longest = 24
	if len(name) > longest {
		return ""
	}
	w, joined := vocabulary(), strings.Join(splitWords(name), "")
	if rule := w.verbs[joined]; rule != "" {
		return rule
	}
	for i := range joined {
		if rule := w.verbs[joined[:i]]; rule != "" && w.nouns[joined[i:]] {
			return rule
		}
		if rule := w.verbs[joined[i:]]; rule != "" && w.nouns[joined[:i]] {
			return rule
		}
	}
	return ""
}

// A label is what a link's text says it does.
type label struct {
	rule         Rule
	whole        bool // the text is the action's name and no more
	unmistakable bool
	likeCode     bool // "DELETE", "delete()"
}

func readLabel(text string) label {
	const longest = 60
	if len(text) > longest {
		return label{}
	}
	known := vocabulary().labels
	// A user's name often follows: "Log out [ann]".
	bare, _, _ := strings.Cut(strings.ReplaceAll(strings.TrimLeft(text, "[( "), "[", "("), "(")
	words := splitWords(strings.ToLower(bare))
	found, ok := known[strings.Join(words, " ")]
	if !ok && len(words) > 1 && len(words) <= 3 {
		found = label{rule: known[words[0]].rule}
		if found.rule == "" {
			found.rule = known[words[len(words)-1]].rule
		}
	}
	if !ok && len(words) == 1 {
		// Chinese and Japanese put no space between a verb and its object.
		if runes := []rune(words[0]); len(runes) > 2 && len(runes) <= 6 && unicode.Is(unicode.Han, runes[0]) {
			found.rule = known[string(runes[:2])].rule
		}
	}
	found.likeCode = strings.Contains(text, "()") || len(words) == 1 && text == strings.ToUpper(text) && text != strings.ToLower(text)
	return found
}
