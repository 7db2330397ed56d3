// The content of the small site that the tests save.

export interface Resource<Body = string> {
  type: string;
  body: Body;
  status?: number;
}

export const markupTitle = `<img src=x onerror="document.title='ran'"> & <b>bold</b>`;

const style = `
body { margin: 0; font: 18px/1.65 Georgia, "Liberation Serif", serif; color: #26303a; background: #fff }
header { display: flex; gap: 28px; align-items: baseline; padding: 20px 8vw; background: #17405e; font-family: sans-serif }
header a { color: #fff; text-decoration: none; font-size: 15px } header a:first-child { font-size: 20px; font-weight: bold; margin-right: auto }
main { max-width: 720px; margin: 36px auto; padding: 0 28px } h1 { font-size: 40px; line-height: 1.15 } a { color: #175a8c } img { width: 100% }`;

const shore = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 720 240"><path fill="#fde6c4" d="M0 0h720v240H0z"/>
<circle cx="540" cy="110" r="48" fill="#f2994a"/><path fill="#6fb1cf" d="M0 140q90-30 180 0t180 0 180 0 180 0v100H0z"/>
<path fill="#2f7099" d="M0 190q90 30 180 0t180 0 180 0 180 0v50H0z"/></svg>`;

const icon = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><rect width="32" height="32" rx="7" fill="#17405e"/>
<path d="M5 18q5-8 11 0t11 0" fill="none" stroke="#fde6c4" stroke-width="3"/></svg>`;

const leaflet = `%PDF-1.4
1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj
2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj
3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 420 300]/Contents 4 0 R/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>endobj
4 0 obj<</Length 76>>stream
0 0 1 rg 20 20 380 160 re f 0 g BT /F 24 Tf 20 230 Td (Harbour leaflet) Tj ET
endstream endobj
trailer<</Root 1 0 R>>
%%EOF`;

const filler = (topic: string, paragraphs: number) =>
  Array.from(
    { length: paragraphs },
    (_, day) => `<p>On day ${day + 1} we walked the shore at low water and made notes on ${topic}. The wind had gone
    round to the west, the sand was firm, and the light lasted long enough to reach the far rocks and come back.</p>`,
  ).join("");

export function page(title: string, content: string, language = "en"): Resource {
  const text = title.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  const body = `<!doctype html><html lang="${language}"><meta charset="utf-8"><title>${text}</title>
  <link rel="stylesheet" href="/style.css"><link rel="icon" href="/icon.svg">
  <header><a href="/">Shore Almanac</a><a href="/guide/">Guide</a><a href="/birds/">Birds</a></header>
  <main><h1>${text}</h1>${content}</main></html>`;
  return { type: "text/html; charset=utf-8", body };
}

const links = (targets: Record<string, string>) =>
  `<ul>${Object.entries(targets)
    .map(([href, label]) => `<li><a href="${href}">${label}</a></li>`)
    .join("")}</ul>`;

const birds = ["Curlew", "Dunlin", "Gannet", "Puffin", "Tern"];

/** The site by path. The second edition changes one page, adds one and loses one. */
export function almanac(origin: string, edition: 1 | 2): Record<string, Resource> {
  const seen = edition === 1 ? birds : [...birds.slice(0, -1), "Avocet"];
  const pathOf = (bird: string) => `/birds/${bird.toLowerCase()}.html`;
  const pages: Record<string, Resource> = {
    "/": page(
      "Shore Almanac",
      `<img src="/shore.svg" alt="The sun over the sea"><p>A year on the coast, in notes and pictures.</p>` +
        links({
          "/guide/tides.html": "Reading the tides",
          "/guide/pools.html": "Rock pools",
          "/leaflet.pdf": "Harbour leaflet",
          "/private/log.html": "Keeper's log",
          "/lost.html": "Lost page",
          "/locked.html": "Locked page",
          [`${origin.replace("127.0.0.1", "localhost")}/birds/`]: "A neighbour's site",
        }),
    ),
    "/guide/": page(
      "Field guide",
      links({ "tides.html": "Tides", "pools.html": "Pools", "chao.html": "潮汐", "odd.html": "Odd" }),
    ),
    "/guide/tides.html": page(
      "Reading the tides",
      `<p>The highest water comes ${edition === 1 ? "two" : "three"} days after the full moon.</p>${filler("the water", 14)}
      <h2 id="neap">Neap weeks</h2><p>A quadrature of sun and moon makes the range small.</p>${filler("the mud", 8)}`,
    ),
    "/guide/pools.html": page(
      "Rock pools",
      `<div id="notes"></div><script>notes.innerHTML = "<p>The " + "anemone".concat("s open") + " when the water returns.</p>"</script>`,
    ),
    "/guide/chao.html": page("潮汐的规律", "<p>每逢满月，海水涨得最高，渔民称之为大潮。</p>", "zh-CN"),
    "/guide/odd.html": page(markupTitle, "<p>A peculiar name for a page.</p>"),
    "/birds/": page("Birds", links(Object.fromEntries(seen.map((bird) => [pathOf(bird), bird])))),
    ...Object.fromEntries(seen.map((bird) => [pathOf(bird), page(bird, filler(`the ${bird}`, 3))])),
  };
  const entries = Object.keys(pages).map((path) => `<url><loc>${origin}${path}</loc></url>`);
  return {
    ...pages,
    "/private/log.html": page("Keeper's log", "<p>The lamp was trimmed at dusk.</p>"),
    "/locked.html": { ...page("Forbidden", ""), status: 403 },
    "/robots.txt": { type: "text/plain", body: `User-agent: *\nDisallow: /private/\nSitemap: ${origin}/sitemap.xml\n` },
    "/sitemap.xml": {
      type: "application/xml",
      body: `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${entries.join("")}</urlset>`,
    },
    "/style.css": { type: "text/css", body: style },
    "/shore.svg": { type: "image/svg+xml", body: shore },
    "/icon.svg": { type: "image/svg+xml", body: icon },
    "/leaflet.pdf": { type: "application/pdf", body: leaflet },
  };
}
