/** WCAG's relative luminance of a colour such as "rgb(1, 2, 3)". */
function getLuminance(color) {
  const [red, green, blue] = color.match(/[\d.]+/g).map((value) => {
    const fraction = value / 255;
    return fraction <= 0.04045 ? fraction / 12.92 : ((fraction + 0.055) / 1.055) ** 2.4;
  });
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

function getContrastRatio(...colors) {
  const [darker, lighter] = colors.map(getLuminance).sort((a, b) => a - b);
  return (lighter + 0.05) / (darker + 0.05);
}

/** Returns the highest contrast ratio between a band of `control`'s ring and its background. */
export async function measureRingContrast(control) {
  const { ring, background } = await control.evaluate((target) => {
    const getBackground = (element) => getComputedStyle(element).backgroundColor;
    let ancestor = target.parentElement;
    while (getBackground(ancestor).startsWith("rgba")) ancestor = ancestor.parentElement;
    return { ring: getComputedStyle(target).boxShadow, background: getBackground(ancestor) };
  });
  return Math.max(...ring.match(/rgb\(.*?\)/g).map((band) => getContrastRatio(band, background)));
}
