import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono, type MiddlewareHandler } from 'hono';
import { compress } from 'hono/compress';
import { secureHeaders } from 'hono/secure-headers';

const BUILT = fileURLToPath(new URL('../../dist/console', import.meta.url));
const NOT_A_PAGE = /^\/(api|assets|control|webhooks)\//;

const SELF = "'self'";
const NONE = "'none'";

/** An asset's name holds a hash of its content. */
const keepForGood: MiddlewareHandler = async (c, next) => {
  await next();
  if (c.res.ok) c.header('cache-control', 'public, max-age=31536000, immutable');
};

/** The console's files. Every other address gets its one page, which reads the address itself. */
export function consolePages(): Hono {
  const headers = secureHeaders({
    contentSecurityPolicy: {
      defaultSrc: [SELF],
      // Mantine writes its theme into a style element.
      styleSrc: [SELF, "'unsafe-inline'"],
      imgSrc: [SELF, 'data:', 'blob:'],
      mediaSrc: [SELF, 'blob:'],
      objectSrc: [NONE],
      baseUri: [NONE],
      formAction: [SELF],
      frameAncestors: [NONE],
    },
    xFrameOptions: 'DENY',
    // Whoever ends TLS decides this, as it binds the whole host.
    strictTransportSecurity: false,
  });

  return new Hono()
    .get('/assets/*', headers, compress(), keepForGood, (c, next) => serveStatic({ root: BUILT })(c, next))
    .get('*', headers, async (c) => {
      if (NOT_A_PAGE.test(c.req.path)) return c.notFound();
      return c.html(await readFile(`${BUILT}/index.html`, 'utf8'), 200, { 'cache-control': 'no-cache' });
    });
}
