// What a figure's buttons say to the reader.

export const WORDS = {
  play: "Play",
  pause: "Pause",
  resume: "Resume",
  enlarge: "Enlarge",
  close: "Close",
  saveSvg: "Save SVG",
  savePng: "Save PNG",
  figure: "Figure",
  picture: "The enlarged picture",
};
