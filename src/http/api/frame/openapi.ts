import { z } from 'zod';
import { type Endpoint, isRole, pathOf } from '../../../contract/api/endpoint.ts';
import { ErrorBody } from '../../../contract/api/shapes.ts';

const BYTES = { '*/*': { schema: { type: 'string', format: 'binary' } } };
const EVENTS = { 'text/event-stream': { schema: { type: 'string' } } };

export function openApiDocument(areas: Record<string, { endpoint: Endpoint }[]>, publicUrl: string) {
  const paths: Record<string, object> = {};
  for (const [area, routes] of Object.entries(areas)) {
    for (const { endpoint } of routes) {
      const path = pathOf(endpoint);
      paths[path] = { ...paths[path], [endpoint.method.toLowerCase()]: { tags: [area], ...operation(endpoint) } };
    }
  }
  return {
    openapi: '3.1.0',
    info: { title: 'Foyer', version: '1' },
    servers: [{ url: publicUrl }],
    paths,
    components: {
      responses: { Error: { description: 'Refused or failed.', content: asJson(ErrorBody, 'output') } },
      securitySchemes: {
        apiKey: { type: 'http', scheme: 'bearer' },
        session: { type: 'apiKey', in: 'cookie', name: 'foyer.session_token' },
      },
    },
  };
}

function operation({ summary, access, params, query, body, upload, response, produces }: Endpoint) {
  const sent = upload ? BYTES : body && asJson(body, 'input');
  const answered = produces ? { file: BYTES, events: EVENTS }[produces] : response && asJson(response, 'output');
  return {
    summary,
    'x-access': access,
    security: access === 'public' ? [] : [{ session: [] }, ...(isRole(access) ? [{ apiKey: [] }] : [])],
    parameters: [
      ...parameters('path', isRole(access) ? z.object({ slug: z.string() }) : undefined),
      ...parameters('path', params),
      ...parameters('query', query),
    ],
    requestBody: sent && { required: true, content: sent },
    responses: {
      [answered ? 200 : 204]: { description: 'Done.', content: answered },
      default: { $ref: '#/components/responses/Error' },
    },
  };
}

function parameters(place: 'path' | 'query', shape: z.ZodObject | undefined) {
  const { properties = {}, required = [] } = shape ? jsonSchema(shape, 'input') : {};
  return Object.entries(properties).map(([name, schema]) => ({
    name,
    in: place,
    required: required.includes(name),
    schema,
  }));
}

const asJson = (shape: z.ZodType, io: 'input' | 'output') => ({
  'application/json': { schema: jsonSchema(shape, io) },
});

function jsonSchema(shape: z.ZodType, io: 'input' | 'output') {
  const { $schema, ...schema } = z.toJSONSchema(shape, { io, unrepresentable: 'any' });
  return schema;
}
