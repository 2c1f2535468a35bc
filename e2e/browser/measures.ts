/// <reference lib="dom" />
/** What a page's layout and colours are held to. These run in the browser, so each stands alone. */

/** The controls that stick out of the screen or lie over each other, and a page that scrolls sideways. */
export function layoutFaults(): string[] {
  const nameOf = (control: Element): string => control.id || control.textContent!.trim();
  const width = document.documentElement.clientWidth;
  const faults = document.documentElement.scrollWidth > width ? ["the page scrolls sideways"] : [];
  for (const region of document.querySelectorAll("body > header, main, #side")) {
    const controls = [...region.querySelectorAll("button, input, textarea, .brand, nav a, #age")]
      .filter((control) => control.checkVisibility())
      .map((control) => ({ name: nameOf(control), box: control.getBoundingClientRect() }));
    for (const [index, { name, box }] of controls.entries()) {
      const isBelow = region.id === "side" && box.bottom > innerHeight;
      if (box.left < 0 || box.right > width || isBelow) faults.push(`${name} is off the screen`);
      for (const { name: otherName, box: other } of controls.slice(0, index)) {
        const across = Math.min(box.right, other.right) - Math.max(box.left, other.left);
        const down = Math.min(box.bottom, other.bottom) - Math.max(box.top, other.top);
        if (across > 0.5 && down > 0.5) faults.push(`${name} overlaps ${otherName}`);
      }
    }
  }
  return faults;
}

/** The theme's colours of text that have less than WCAG's contrast of 4.5 on one of its backgrounds. */
export function faintColours(): string[] {
  const probe = document.body.appendChild(document.createElement("i"));
  function luminance(name: string): number {
    probe.style.color = `var(--${name})`;
    const [red, green, blue] = getComputedStyle(probe).color.match(/\d+/g)!.map((part) => Number(part) / 255)
      .map((part) => part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  }
  return ["ink", "faint", "accent", "good", "bad", "warn", "key", "string"].flatMap((text) =>
    ["page", "raised"].filter((ground) => {
      const [one, other] = [luminance(text) + 0.05, luminance(ground) + 0.05];
      return Math.max(one / other, other / one) < 4.5;
    }).map((ground) => `${text} on ${ground}`)
  );
}
