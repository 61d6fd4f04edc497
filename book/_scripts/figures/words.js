// What a figure's buttons say to the reader.

import { _ } from "#book/language.js";

export const WORDS = {
  play: _("Play"),
  pause: _("Pause"),
  resume: _("Resume"),
  enlarge: _("Enlarge"),
  close: _("Close"),
  saveSvg: _("Save SVG"),
  savePng: _("Save PNG"),
  figure: _("Figure"),
  picture: _("The enlarged picture"),
};
