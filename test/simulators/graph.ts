import { json, listen } from '../support/http.ts';
import { answerManagement } from './graph/management.ts';
import { createNumber, type GraphNumber, type GraphSend, uniqueId } from './graph/number.ts';
import { checkMessage, checkUpload, Refusal, refuseUnless } from './graph/rules.ts';

export type { GraphNumber, GraphSend };

/** Meta's Graph API, as strict as its documents. Numbers share nothing, so one simulator can serve many tests. */
export async function startGraph() {
  const numbers: GraphNumber[] = [];

  const server = await listen(async (request, bytes, response) => {
    try {
      const url = new URL(request.url!, server.url);
      const token = request.headers.authorization?.replace(/^Bearer /, '');
      const [, version, id, edge] = url.pathname.split('/');
      if (version === 'attachments') return serveFile(id, token, request, response);
      refuseUnless(/^v\d+\.\d+$/.test(version), 2500, 'Unknown path components');

      const number = numbers.find((one) => (id === 'debug_token' ? one.accessToken === token : one.owns(id)));
      if (!number && id !== 'debug_token' && numbers.some((one) => one.accessToken === token)) {
        throw new Refusal(100, `Object with ID '${id}' does not exist`);
      }
      if (request.method === 'POST' && edge === 'messages' && number?.settings.phoneNumberId === id) {
        return await receive(number, token, request, bytes, response);
      }
      const expected = edge === 'subscriptions' ? `${id}|${number?.app.secret}` : number?.accessToken;
      refuseUnless(number && token === expected, 190, `Malformed access token ${token}`);
      if (request.method === 'POST') {
        refuseUnless(edge === 'media' && id === number.settings.phoneNumberId, 100, 'Unsupported post request');
        return json(response, 200, await receiveFile(number, request, bytes));
      }
      json(response, 200, number.media.has(id) ? describeFile(number, id) : answerManagement(number, id, edge, url));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      json(response, error.status, { error: error.body });
    }
  });

  function describeFile(number: GraphNumber, id: string) {
    const { bytes, mimeType, sha256, url = `${server.url}/attachments/${id}` } = number.media.get(id)!;
    return { messaging_product: 'whatsapp', id, url, mime_type: mimeType, sha256, file_size: bytes.length };
  }

  function serveFile(id: string, token, request, response) {
    const number = numbers.find((one) => one.media.has(id));
    const file = number?.media.get(id);
    if (!file || file.notFound-- > 0) return response.writeHead(404).end();
    if (token !== number!.accessToken || !request.headers['user-agent']) return response.writeHead(401).end();
    response.writeHead(200, { 'content-type': file.mimeType }).end(file.bytes);
  }

  return {
    ...server,
    /** A number with an account and an app of its own, unless `settings` names those of another. */
    addNumber(settings = {}) {
      const number = createNumber(server.url, settings);
      numbers.push(number);
      return number;
    },
  };
}

async function receiveFile(number: GraphNumber, request, bytes: Buffer) {
  const form = await new Response(bytes, { headers: { 'content-type': request.headers['content-type'] } }).formData();
  const file = checkUpload(form);
  return { id: number.addMedia(Buffer.from(await file.arrayBuffer()), file.type) };
}

async function receive(number: GraphNumber, token, request, bytes: Buffer, response) {
  refuseUnless(request.headers['content-type']?.startsWith('application/json'), 100, 'The body must be JSON');
  const body = JSON.parse(bytes.toString());
  const authorise = () => refuseUnless(token === number.accessToken, 190, `Malformed access token ${token}`);

  if (body.status) {
    authorise();
    const typing = body.typing_indicator;
    const valid =
      body.messaging_product === 'whatsapp' && body.status === 'read' && (!typing || typing.type === 'text');
    refuseUnless(valid && /^wamid\.[\w=+/.-]+$/.test(body.message_id), 100, 'Invalid read receipt');
    number.receipts.push({ messageId: body.message_id, typing: Boolean(typing), at: Date.now() });
    return json(response, 200, { success: true });
  }

  const content = body[body.type];
  const send: GraphSend = {
    id: `wamid.out${uniqueId()}`,
    to: body.to?.replace(/\D/g, '') ?? body.recipient,
    text: content?.body?.text ?? content?.body ?? content?.caption ?? '',
    body,
    callbackData: body.biz_opaque_callback_data,
    at: Date.now(),
  };
  let fault;
  try {
    authorise();
    checkMessage(body, number);
    refuseUnless(number.testRecipients?.includes(send.to) ?? true, 131030, 'Recipient is not in the allowed list');
    fault = await number.script?.(send);
    if (fault?.code !== undefined) throw new Refusal(fault.code, fault.details ?? 'Scripted fault');
  } catch (error) {
    if (error instanceof Refusal) number.refused.push({ ...send, code: error.body.code, details: error.message });
    throw error;
  }

  const accepted = !fault || String(fault).startsWith('accept-then-');
  (accepted ? number.sends : number.refused).push(send);
  if (fault?.status) return response.writeHead(fault.status).end('<html>Sorry</html>');
  if (fault?.endsWith('hang')) return;
  if (fault?.endsWith('drop')) return response.destroy();
  const contact = body.to ? { input: body.to, wa_id: send.to } : { input: send.to, user_id: send.to };
  json(response, 200, { messaging_product: 'whatsapp', contacts: [contact], messages: [{ id: send.id }] });
}
