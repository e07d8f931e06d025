"use strict";
// Users' text reaches the page only as text nodes. Offsets count code points, so texts are held as arrays.

const $ = (id) => document.getElementById(id);
const readData = (name) => Array.from(document.querySelectorAll(`script.${name}`), (s) => JSON.parse(s.textContent));
const [settings] = readData("settings");
const documents = readData("document").map((record) => ({
  ...record,
  searchable: `${record.id}\n${record.text}`.toLowerCase(),
  mentions: record.mentions.map(([start, end, kind, entity, types, confidence, rules]) =>
    ({ start, end, kind, entity, types, confidence, rules })),
  errors: record.errors.map(([error, [start, end], types, extent, sameAs]) => ({ error, start, end, types, extent, sameAs })),
}));

const corrections = new Map();
let current = null;
let characters = [];
let selected = null; // A mention, or just {start, end} for text that is none.
let awaiting = null; // "link" or "extent", while a correction needs a second click.
let unsaved = false;

const slice = ({ start, end }) => characters.slice(start, end).join("");
const asSpan = ([start, end]) => ({ start, end });
const spanName = ({ start, end }) => `${current.id}:${start}-${end - 1}`;
const hasType = (types, wanted) => types.some((name) => name === wanted || name.startsWith(`${wanted}.`));
const spaced = (name) => name.replace("_", " ");
const query = () => $("search").value.trim().toLowerCase();

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function item(onclick, ...children) {
  const onkeydown = (event) => event.key === "Enter" && onclick();
  return element("li", { onclick, onkeydown, tabIndex: 0 }, ...children);
}

function fill(id, nodes) {
  const fragment = document.createDocumentFragment();
  for (const node of nodes) fragment.append(node);
  $(id).replaceChildren(fragment);
}

function coloured(types, ...children) {
  const mark = element("mark", {}, ...children);
  mark.style.setProperty("--hue", settings.hues[(types[0] ?? "").split(".")[0]] ?? 0);
  return mark;
}

// Showing

function shownErrors(doc) {
  const wanted = $("error-filter").value;
  return doc.errors.filter(({ error }) => !wanted || error === wanted);
}

function showDocuments() {
  const [type, words] = [$("type-filter").value, query()];
  const found = documents.filter((doc) => doc.searchable.includes(words)
    && (!type || doc.mentions.some((mention) => hasType(mention.types, type)))
    && (!$("error-filter").value || shownErrors(doc).length));
  $("n-documents").textContent = `${found.length} of ${documents.length} documents`;
  fill("documents", found.map((doc) => {
    const count = settings.errorClasses.length ? shownErrors(doc).length : doc.mentions.length;
    return doc.item = item(() => openDocument(doc), element("span", { className: "count" }, count), doc.id);
  }));
  openDocument(found.includes(current) ? current : found[0] ?? null);
}

function openDocument(doc) {
  if (doc !== current) {
    selected = awaiting = null;
    document.querySelector("main").scrollTop = 0;
  }
  current?.item.classList.remove("current");
  current = doc;
  current?.item.classList.add("current");
  characters = Array.from(doc?.text ?? "");
  $("document-id").textContent = doc?.id ?? "No document matches.";
  show();
}

function show(hint = "") {
  showText();
  showEntities();
  showErrors();
  showCorrections();
  showEditor(hint);
}

function showText() {
  const errors = current ? shownErrors(current) : [];
  const added = [...corrections.values()].filter((c) => c.doc === current && c.row.error === "missing");
  const absent = [...errors.filter(({ error }) => error === "missing"), ...added.map((c) => c.place)];
  const wrong = new Set(errors.map(spanName));
  const corrected = new Set([...corrections.values()].map(({ row }) => row.span));
  const [type, words] = [$("type-filter").value, query()];
  const nodes = [];
  let reached = 0;
  for (const span of [...current?.mentions ?? [], ...absent].sort((a, b) => a.start - b.start || a.end - b.end)) {
    if (span.end <= reached) continue; // Covered by another; the lists still reach it.
    const start = Math.max(span.start, reached);
    const mark = coloured(span.types, slice({ start, end: span.end }));
    const classes = {
      missing: !("entity" in span),
      error: "entity" in span && wrong.has(spanName(span)),
      corrected: corrected.has(spanName(span)),
      dim: Boolean(type) && !hasType(span.types, type),
      hit: Boolean(words) && slice(span).toLowerCase().includes(words),
      lit: selected?.start === span.start || ("entity" in span && selected?.entity === span.entity),
    };
    mark.className = Object.keys(classes).filter((name) => classes[name]).join(" ");
    mark.title = span.types.join("\n");
    mark.span = span;
    nodes.push(slice({ start: reached, end: start }), mark);
    reached = span.end;
  }
  fill("text", [...nodes, slice({ start: reached, end: characters.length })]);
}

function showEntities() {
  const members = Map.groupBy(current?.mentions ?? [], (mention) => mention.entity);
  const type = $("type-filter").value;
  fill("entities", [...members].flatMap(([id, mentions]) => {
    const [name, types, labels] = current.entities[id];
    if (type && !hasType(types, type)) return [];
    const row = item(() => choose(mentions[0], true), element("span", { className: "count" }, mentions.length),
      coloured(types, name), element("small", {}, types.join(", ")), element("small", {}, labels.join(", ")));
    row.classList.toggle("current", selected?.entity === id);
    return [row];
  }));
}

function showErrors() {
  $("errors-section").hidden = !settings.errorClasses.length;
  fill("errors", (current ? shownErrors(current) : []).map((error) => {
    const mention = current.mentions.find(({ start, end }) => start === error.start && end === error.end);
    const gold = [
      ...error.types,
      ...error.extent ? [`“${slice(asSpan(error.extent))}”`] : [],
      ...error.sameAs ? [`same as “${slice(asSpan(error.sameAs))}”`] : [],
    ];
    const fallback = error.error === "extraneous" ? "no mention" : "an entity of its own";
    return item(() => choose(mention ?? error, true), element("span", { className: "count" }, spaced(error.error)),
      slice(error), element("small", {}, `gold: ${gold.join(", ") || fallback}`));
  }));
}

function showCorrections() {
  const own = [...corrections].filter(([, { doc }]) => doc === current);
  $("corrections-section").hidden = !own.length;
  fill("corrections", own.map(([key, { row }]) => {
    const undo = () => { corrections.delete(key); unsaved = true; show(); };
    const detail = [spaced(row.error), row.correct_types, row.correct_text, row.same_as_text].filter(Boolean);
    return element("li", {}, element("button", { onclick: undo }, "Undo"), row.text, element("small", {}, detail.join(": ")));
  }));
  $("download").disabled = !corrections.size;
  $("download").textContent = `Download feedback (${corrections.size})`;
}

function showEditor(hint) {
  const isMention = Boolean(selected) && "entity" in selected;
  const facts = isMention ? [`${selected.kind}, confidence ${selected.confidence}`, ...selected.rules] : [];
  $("selected").textContent = selected ? [slice(selected), ...facts].join("\n") : "";
  $("controls").hidden = !selected;
  document.querySelector(".for-mention").hidden = !isMention;
  document.querySelector(".for-text").hidden = isMention;
  $("hint").textContent = hint || (selected ? "" : "Click a mention to correct it, or select words to add one.");
}

// Correcting

function choose(span, scroll = false) {
  if (awaiting === "link" && "entity" in span && span !== selected) {
    return correct("wrong_coreference", { same_as: spanName(span), same_as_text: slice(span) });
  }
  selected = span;
  awaiting = null;
  $("types").value = (span.types ?? []).join(";");
  show();
  if (scroll) document.querySelector("#text .lit")?.scrollIntoView({ block: "center" });
}

function correct(error, fields = {}) {
  const { start, end } = selected;
  const [before, after] = [{ start: Math.max(start - 60, 0), end: start }, { start: end, end: end + 60 }].map(slice);
  const row = {
    error,
    span: spanName(selected),
    text: slice(selected),
    kind: selected.kind,
    system_types: "entity" in selected ? selected.types.join(";") : "",
    context: `${before}[[${slice(selected)}]]${after}`,
    ...fields,
  };
  // Dropping a mention and mending it rule each other out.
  for (const [key, other] of corrections) {
    if (other.row.span === row.span && [error, other.row.error].includes("extraneous")) corrections.delete(key);
  }
  const place = { start, end, types: (fields.correct_types ?? "").split(";") };
  corrections.set(`${error} ${row.span}`, { doc: current, place, row });
  awaiting = null;
  unsaved = true;
  show("Noted.");
}

function correctTypes(error, fields = {}) {
  const known = Object.keys(settings.types);
  const typed = $("types").value.split(";").map((name) => name.trim()).filter(Boolean);
  const unknown = typed.find((name) => !known.includes(name));
  if (unknown || !typed.length) return showEditor(`${unknown ? `${unknown} is not a type. ` : ""}Choose a type from the list.`);
  correct(error, { correct_types: typed.join(";"), ...fields });
}

function highlightedSpan() {
  const selection = getSelection();
  if (selection.isCollapsed || !$("text").contains(selection.getRangeAt(0).commonAncestorContainer)) return null;
  const range = selection.getRangeAt(0);
  const before = new Range();
  before.setStart($("text"), 0);
  before.setEnd(range.startContainer, range.startOffset);
  let start = Array.from(before.toString()).length;
  let end = start + Array.from(range.toString()).length;
  const inWord = (i) => /[\p{L}\p{M}\p{N}]/u.test(characters[i] ?? "");
  while (start < end && /\s/.test(characters[start])) start++;
  while (start < end && /\s/.test(characters[end - 1])) end--;
  if (start === end) return null;
  while (inWord(start) && inWord(start - 1)) start--;
  while (inWord(end - 1) && inWord(end)) end++;
  return { start, end };
}

function download() {
  const needsGuard = new RegExp(`^(?:${settings.needsGuard})`, "i");
  const cell = (value = "") => {
    const flat = value.replace(/\s+/g, " ");
    const guarded = needsGuard.test(flat) ? `'${flat}` : flat;
    return guarded.includes('"') ? `"${guarded.replaceAll('"', '""')}"` : guarded;
  };
  const rows = [...corrections.values()].map(({ row }) => settings.columns.map((name) => cell(row[name])));
  const content = ["\ufeff", ...[settings.columns, ...rows].map((cells) => `${cells.join("\t")}\n`)];
  const href = URL.createObjectURL(new Blob(content, { type: "text/tab-separated-values" }));
  element("a", { href, download: "feedback.tsv" }).click();
  unsaved = false;
}

function start() {
  $("title").textContent = settings.title;
  const used = new Set(documents.flatMap((doc) => doc.mentions.flatMap((mention) => mention.types)));
  const withParents = [...used].flatMap((name) => name.split(".").map((_, i, parts) => parts.slice(0, i + 1).join(".")));
  for (const name of [...new Set(withParents)].sort()) $("type-filter").append(new Option(name, name));
  fill("type-names", Object.entries(settings.types).map(([name, definition]) => new Option(definition, name)));
  const errors = documents.flatMap((doc) => doc.errors);
  for (const name of settings.errorClasses) {
    $("error-filter").append(new Option(`${spaced(name)} (${errors.filter(({ error }) => error === name).length})`, name));
  }
  $("error-filter").hidden = !settings.errorClasses.length;

  for (const id of ["search", "type-filter", "error-filter"]) $(id).oninput = showDocuments;
  $("text").onmouseup = (event) => {
    const span = highlightedSpan();
    if (span && awaiting === "extent") {
      correct("wrong_extent", { correct_span: spanName(span), correct_text: slice(span) });
    } else if (span) {
      choose(current.mentions.find(({ start, end }) => start === span.start && end === span.end) ?? span);
    } else if (event.target.span) {
      choose(event.target.span);
    }
  };
  $("retype").onclick = () => correctTypes("wrong_type");
  $("add").onclick = () => correctTypes("missing", { kind: $("kind").value });
  $("drop").onclick = () => correct("extraneous");
  $("split").onclick = () => correct("wrong_coreference", { same_as: "new" });
  $("link").onclick = () => { awaiting = "link"; showEditor("Now click a mention of the right entity."); };
  $("extend").onclick = () => { awaiting = "extent"; showEditor("Now select the right words in the text."); };
  $("download").onclick = download;
  addEventListener("keydown", (event) => { if (event.key === "Escape") { selected = awaiting = null; show(); } });
  addEventListener("beforeunload", (event) => { if (unsaved && corrections.size) event.preventDefault(); });
  showDocuments();
}

start();
