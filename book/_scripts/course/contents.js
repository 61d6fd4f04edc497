// What book/_sphinx/course.py wrote into the page.

import { one } from "#book/dom.js";

/**
 * @type {{
 *   chapters: Record<string, { question?: string[], exercise?: string[] }>,
 *   hasPython: boolean,
 *   python: string,
 *   translations: string | null,
 * }}
 */
export const COURSE = JSON.parse(one(document, "script#course", HTMLScriptElement).text);
