import { z } from 'zod';
import type { Endpoint } from '../../../contract/api/endpoint.ts';
import type { Download, Http } from './route.ts';

/** Kinds that a browser shows and cannot be made to run. Any other file is only ever saved. */
const SHOWN = /^(image\/(png|jpeg|gif|webp)|audio\/[\w.+-]+|video\/[\w.+-]+)(;|$)/;

export function answer({ response, produces }: Endpoint, http: Http, result: unknown): Response {
  if (produces === 'events') return result as Response;
  if (produces === 'file') return sendFile(http, result as Download);
  if (!response) return http.body(null, 204);
  const { data, error } = response.safeParse(result);
  // Not thrown as it is, which would blame the caller.
  if (error) throw new Error(`The answer does not match its declaration. ${z.prettifyError(error)}`);
  return http.json(data);
}

function sendFile(http: Http, { name, type, content }: Download): Response {
  const encoded = encodeURIComponent(name.toWellFormed()).replace(
    /['()*]/g,
    (mark) => `%${mark.charCodeAt(0).toString(16)}`,
  );
  return http.body(content as string | Uint8Array<ArrayBuffer>, 200, {
    'content-type': type,
    'content-disposition': `${SHOWN.test(type) ? 'inline' : 'attachment'}; filename*=UTF-8''${encoded}`,
    'content-security-policy': "default-src 'none'; sandbox",
  });
}
