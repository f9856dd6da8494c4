// Making elements. Text only ever becomes text nodes, so nothing that a user typed is read as markup.

const flat = (children) => children.flat(Infinity).filter((child) => child || child === 0);

function build(create, selector, contents) {
  const [tag, ...classes] = selector.split(".");
  const element = create(tag);
  const attributes = contents[0]?.constructor === Object ? contents.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "class") classes.push(...Object.keys(value).filter((key) => value[key]));
    else if (name.startsWith("aria-")) element.setAttribute(name, value);
    else if (value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  if (classes.length) element.classList.add(...classes);
  element.append(...flat(contents));
  return element;
}

/** h("button.primary", { onclick }, "Play"). The attributes are optional, and empty children are dropped. */
export const h = (selector, ...contents) => build((tag) => document.createElement(tag), selector, contents);

export const svg = (selector, ...contents) =>
  build((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag), selector, contents);

/** Replace an element's content. The focus stays on the same `data-key`, or else goes to `data-home`. */
export function redraw(element, ...children) {
  const focused = element.contains(document.activeElement);
  const key = document.activeElement?.dataset.key;
  element.replaceChildren(...flat(children));
  if (!focused) return;
  const same = key && element.querySelector(`[data-key="${CSS.escape(key)}"]:not(:disabled)`);
  (same || element.querySelector("[data-home]"))?.focus({ preventScroll: true });
}

export const button = (label, onclick, attributes = {}) =>
  h("button", { type: "button", "data-key": label, onclick, ...attributes }, label);

export const panel = (title, ...children) =>
  h("section.panel", { "aria-label": title }, h("h2", title), children);

const AS_TYPED = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };

export const field = (label, name, attributes = {}) =>
  h("label.field", h("span", label), h("input", { name, "data-key": name, ...AS_TYPED, ...attributes }));

/** `options` is a list of values, or of [value, label]. */
export function choice(label, name, options, chosen) {
  const pairs = options.map((option) => (Array.isArray(option) ? option : [option, option]));
  const items = pairs.map(([value, text]) =>
    h("option", { value, selected: value === String(chosen) }, text),
  );
  return h(
    "label.field",
    h("span", label),
    h("select", { name, "data-key": name, "aria-label": label }, items),
  );
}

export const tick = (label, name, checked) =>
  h("label.tick", h("input", { type: "checkbox", name, checked, "data-key": name }), label);

/** A form's values, less the blank ones. */
export function valuesOf(element) {
  const named = [...element.elements].filter((control) => control.name);
  const pairs = named.map((c) => [c.name, c.type === "checkbox" ? c.checked : c.value.trim()]);
  return Object.fromEntries(pairs.filter(([, value]) => value !== ""));
}

export function form(submit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit(valuesOf(event.target));
  };
  return h("form", { onsubmit }, children);
}

/** A header that starts with ">" is of a column of numbers. A row is a list of cells, or a `tr`. */
export function table(headers, rows) {
  const body = rows.map((cells) => (Array.isArray(cells) ? row({}, cells) : cells));
  const head = h(
    "tr",
    headers.map((text) => h("th", { scope: "col" }, text.replace(/^>/, ""))),
  );
  for (const line of [head, ...body]) {
    headers.forEach((text, column) => line.children[column].classList.toggle("number", text.startsWith(">")));
  }
  return h("div.scroll", h("table", h("thead", head), h("tbody", body)));
}

export const row = (attributes, cells) =>
  h(
    "tr",
    attributes,
    cells.map((cell) => h("td", [cell])),
  );

/** Attributes that call `show(thing)` while the pointer or the focus is on an element, then `show(null)`. */
export function previewing(show, thing) {
  const [on, off] = [() => show(thing), () => show(null)];
  return { onmouseenter: on, onmouseleave: off, onfocusin: on, onfocusout: off };
}

export function signed(number, digits = 0) {
  const size = Math.abs(number).toFixed(digits);
  return Number(size) ? `${number < 0 ? "−" : "+"}${size}` : size;
}

export const percent = (share, digits = 0) => `${(share * 100).toFixed(digits)}%`;
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
