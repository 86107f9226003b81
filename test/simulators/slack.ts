import { json, listen } from '../support/http.ts';
import { createApp, type SlackApp } from './slack/app.ts';
import { METHODS } from './slack/methods.ts';
import { Refusal, refuseUnless } from './slack/rules.ts';

/** Slack's Web API, as strict as its documents. Apps share nothing, so one simulator can serve many tests. */
export async function startSlack() {
  const apps: SlackApp[] = [];

  const server = await listen(async (request, bytes, response) => {
    const [, area, name] = request.url!.split('/');
    const token = request.headers.authorization?.replace(/^Bearer /, '');
    const app = apps.find((one) => one.botToken === token);
    if (area === 'files') return serveFile(app, name, response);
    if (area === 'upload') return receiveFile(name, bytes, response);
    try {
      refuseUnless(app, token ? 'invalid_auth' : 'not_authed');
      await call(app, name, readArguments(request.headers['content-type'], bytes), response);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      app?.refused.push({ method: name, error: error.message });
      const body = { ok: false, error: error.message, needed: error.needed };
      if (error.message === 'ratelimited') json(response, 429, body, { 'retry-after': String(app?.retryAfter) });
      else json(response, 200, body);
    }
  });

  function receiveFile(id: string, bytes: Buffer, response) {
    const file = apps.find((one) => one.files.has(id))?.files.get(id);
    if (file?.size !== bytes.length) return response.writeHead(400).end();
    file.bytes = bytes;
    response.writeHead(200).end(`OK - ${bytes.length}`);
  }

  return {
    ...server,
    /** An app installed in a Slack workspace of its own. */
    addApp(settings = {}) {
      const app = createApp(server.url, settings);
      apps.push(app);
      return app;
    },
  };
}

function readArguments(contentType: string | undefined, bytes: Buffer) {
  if (contentType?.startsWith('application/json')) return JSON.parse(bytes.toString());
  refuseUnless(contentType?.startsWith('application/x-www-form-urlencoded'), 'invalid_post_type');
  const isJson = (name: string) => /^(blocks|metadata|files|link_names|unfurl_\w+|length)$/.test(name);
  const form = [...new URLSearchParams(bytes.toString())];
  return Object.fromEntries(form.map(([name, value]) => [name, isJson(name) ? JSON.parse(value) : value]));
}

async function call(app: SlackApp, method: string, args, response) {
  refuseUnless(Object.hasOwn(METHODS, method), 'unknown_method');
  const [scope, run] = METHODS[method];
  if (scope && !app.scopes.includes(scope)) throw new Refusal('missing_scope', scope);
  app.calls.push({ method, args });

  const fault: any = await app.script?.({ method, args });
  if (fault?.error) throw new Refusal(fault.error);
  if (fault?.status) return response.writeHead(fault.status).end('<html>Sorry</html>');
  const answer = !fault || fault.startsWith('accept-then-') ? run(app, args) : undefined;
  if (fault?.endsWith('hang')) return;
  if (fault?.endsWith('drop')) return response.destroy();
  json(response, 200, { ok: true, ...answer }, { 'x-oauth-scopes': app.scopes.join(',') });
}

function serveFile(app: SlackApp | undefined, id: string, response) {
  const file = app?.files.get(id);
  if (!file || file.locked) return response.writeHead(200, { 'content-type': 'text/html' }).end('<html>Sign in</html>');
  if (file.movedTo) return response.writeHead(302, { location: file.movedTo }).end();
  response.writeHead(200, { 'content-type': file.mimetype }).end(file.bytes);
}
