// Show a choice's own explanation under it, where a screen reader announces it.
for (const choice of document.querySelectorAll(".quick-choice")) {
  const [button, template, place] = choice.children;
  button.addEventListener("click", () => {
    const opening = button.getAttribute("aria-expanded") === "false";
    button.setAttribute("aria-expanded", opening);
    if (!opening) return place.replaceChildren();
    const why = document.importNode(template.content, true);
    for (const maths of why.querySelectorAll(".math")) {
      katex.render(maths.textContent, maths, { throwOnError: false });
    }
    place.replaceChildren(why);
  });
}
