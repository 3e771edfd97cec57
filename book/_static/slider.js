// Moves the figures that dtree_lib.interactive.slider writes into the book.
document.addEventListener("DOMContentLoaded", () => {
  function unpack(packed) {
    const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    return new Response(stream).json();
  }

  document.querySelectorAll(".dtree-slider").forEach(async (figure) => {
    const control = figure.querySelector("input");
    const drawing = figure.querySelector(".slider-drawing");
    const panels = () => [...drawing.firstElementChild.children];
    const stops = await unpack(figure.dataset.stops);

    function show(position = control.value) {
      const stop = stops[position];
      const scrolled = panels().map((panel) => panel.scrollLeft);
      control.setAttribute("aria-valuetext", stop.name);
      figure.querySelector(".slider-name").textContent = stop.name;
      figure.querySelector(".slider-text").innerHTML = stop.text;
      drawing.innerHTML = stop.drawing;
      panels().forEach((panel, i) => (panel.scrollLeft = scrolled[i] ?? 0));
    }

    // A small tree stands in the middle of a card that may be wider than the screen.
    panels().forEach((panel) => (panel.scrollLeft = (panel.scrollWidth - panel.clientWidth) / 2));
    control.addEventListener("input", () => show());
    addEventListener("beforeprint", () => show(figure.dataset.inPrint));
    addEventListener("afterprint", () => show());
    if (control.value !== control.defaultValue) show(); // moved while the frames were unpacking
    figure.classList.add("ready");
  });
});
