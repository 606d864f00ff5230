// Colours, sizes, timings and drawings all come from Python, under the names they have there.

const response = await fetch(`settings.json${location.search}`);
export const { looks, motion, art, theme, levels, firstLevel } = await response.json();
export const options = new URLSearchParams(location.search);

await Promise.all([...document.fonts].map((font) => font.load()));
