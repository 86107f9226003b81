// A WhatsApp bot on Vercel's Chat SDK. It queues messages that arrive during a reply, and recalls the last twenty.
import { createAnthropic } from '@ai-sdk/anthropic';
import { createPostgresState } from '@chat-adapter/state-pg';
import { createRedisState } from '@chat-adapter/state-redis';
import { createWhatsAppAdapter } from '@chat-adapter/whatsapp';
import { serve } from '@hono/node-server';
import { generateText } from 'ai';
import { Chat, ConsoleLogger } from 'chat';
import { toAiMessages } from 'chat/ai';

const HISTORY = 20;
const { storeUrl, number, connection, instructions } = JSON.parse(process.argv[2]);
const { apiUrl, accessToken, appSecret, phoneNumberId, verifyToken } = number;
const logger = new ConsoleLogger('warn');
const createState = storeUrl.startsWith('redis:') ? createRedisState : createPostgresState;
const anthropic = createAnthropic({ baseURL: `${connection.baseUrl}/v1`, apiKey: connection.apiKey });

const chat = new Chat({
  userName: 'desk',
  logger,
  state: createState({ url: storeUrl, logger }),
  adapters: { whatsapp: createWhatsAppAdapter({ apiUrl, accessToken, appSecret, phoneNumberId, verifyToken, logger }) },
  concurrency: 'queue',
  history: { thread: { maxMessages: HISTORY } },
});

chat.onDirectMessage(async (thread, message) => {
  const { messages } = await chat.history.thread.list(thread.id, { limit: HISTORY });
  const transcript = [...messages.filter(({ id }) => id !== message.id), message];
  const answer = await generateText({
    model: anthropic(connection.model),
    system: instructions,
    messages: await toAiMessages(transcript),
  });
  await thread.post(answer.text);
});

await chat.initialize();
const fetch = (request) => chat.webhooks.whatsapp(request, { waitUntil() {} });
serve({ fetch, hostname: '127.0.0.1', port: 0 }, ({ port }) => process.send(port));
