// Shrinking a photo, and having the server read it.
import { Api } from "../lib/api.js";
import { gettext } from "../lib/words.js";

const LONGEST_SIDE = 1600, QUALITY = 0.88, PATIENCE_MS = 30000;

/** @typedef {{ card: string, sure: boolean, box: number[], angle?: number }} ReadCard */

/**
 * The photo, upright and small. Null if this browser can't decode it, as most can't HEIC.
 * @param {File} file
 * @returns {Promise<HTMLCanvasElement | null>}
 */
export function shrink(file) {
  return new Promise((resolve) => {
    const reader = new FileReader(), image = new Image();
    reader.onerror = image.onerror = () => resolve(null);
    // The pages allow pictures from data: URLs, but not from blobs.
    reader.onload = () => (image.src = String(reader.result));
    image.onload = () => {
      const scale = Math.min(1, LONGEST_SIDE / Math.max(image.width, image.height));
      const canvas = document.createElement("canvas"), pen = canvas.getContext("2d");
      if (!pen) return resolve(null);
      canvas.width = Math.ceil(image.width * scale);
      canvas.height = Math.ceil(image.height * scale);
      pen.fillStyle = "white";
      pen.fillRect(0, 0, canvas.width, canvas.height);
      pen.imageSmoothingQuality = "high";
      pen.drawImage(image, 0, 0, canvas.width, canvas.height);
      resolve(canvas);
    };
    reader.readAsDataURL(file);
  });
}

/**
 * The cards in the picture, or in the file where there is no picture. Throws an error whose message can be shown.
 * @param {HTMLCanvasElement | null} picture
 * @param {File} file
 * @param {number | null} count
 * @returns {Promise<ReadCard[]>}
 */
export async function readCards(picture, file, count) {
  /** @type {Blob | null} */
  const small = picture && (await new Promise((resolve) => picture.toBlob(resolve, "image/jpeg", QUALITY)));
  const api = new Api(), body = new FormData(), patience = new AbortController();
  body.append("file", small ?? file, "photo");
  if (count) body.append("count", String(count));
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  let answer;
  try {
    const headers = /** @type {HeadersInit} */ (api.headers());
    const response = await fetch(api.url("cards/read/"), { method: "POST", headers, body, signal: patience.signal });
    answer = await response.json();
  } catch {
    throw new Error(gettext("Reading a photo needs the server, which can't be reached. Tap the cards instead."));
  } finally {
    clearTimeout(timer);
  }
  if (!answer.cards) throw new Error(answer.detail);
  return answer.cards;
}
