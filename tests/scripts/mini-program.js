// Runs the script given as its argument as a mini program would: with `wx`, and with no fetch or EventSource.
import { runInNewContext } from "node:vm";

// From Tencent's miniprogram-api-typings, as are the defaults and the ban on Referer.
const METHODS = ["OPTIONS", "GET", "HEAD", "POST", "PUT", "DELETE", "TRACE", "CONNECT"];
const TIMEOUT_MS = 60000;

/**
 * @param {{ url: string, method?: string, data?: Record<string, any>, header?: Record<string, string>,
 *   success: (answer: { statusCode: number, data: unknown }) => void, fail: (error: { errMsg: string }) => void }} options
 */
function request({ url, method = "GET", data, header = {}, success, fail }) {
  const headers = new Headers({ "content-type": "application/json", ...header });
  if (!METHODS.includes(method)) return fail({ errMsg: "request:fail method is invalid" });
  if (headers.has("Referer")) return fail({ errMsg: "request:fail Referer can't be set" });
  const query = method === "GET" && data ? `?${new URLSearchParams(data)}` : "";
  const body = method === "GET" ? null : JSON.stringify(data ?? {});
  fetch(url + query, { method, headers, body, signal: AbortSignal.timeout(TIMEOUT_MS) }).then(
    async (response) => success({ statusCode: response.status, data: await response.json() }),
    (error) => fail({ errMsg: `request:fail ${error.message}` }),
  );
}

const getStorageSync = () => ({ server: process.env.NIUTALLY_URL, token: process.env.NIUTALLY_TOKEN });
runInNewContext(process.argv[2], { wx: { request, getStorageSync }, console });
