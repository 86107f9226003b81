import { type Handler, json, listen } from '../../support/http.ts';

export interface CrmRequest {
  /** Such as "POST /lead". */
  line: string;
  query: URLSearchParams;
  headers: Parameters<Handler>[0]['headers'];
  body: any;
}

export type Reply = [status: number, body: unknown, headers?: Record<string, string>];

/** A reply stands in for the CRM. With the others it does the work, and then breaks off, stays silent or answers 502. */
type Fault = Reply | 'break' | 'hang' | 'bad-gateway' | (() => unknown);

/** What both CRMs share: a record of requests, faults to order, and a list of what a strict reading refuses. */
export async function startCrmServer(answer: (request: CrmRequest) => Reply) {
  const faults: { pattern: RegExp; fault: Fault; times: number }[] = [];
  const state = { requests: [] as CrmRequest[], violations: [] as string[], down: false };

  const server = await listen(async ({ method, url: path, headers }, bytes, response) => {
    const url = new URL(path!, 'http://127.0.0.1');
    const body = bytes.length > 0 ? JSON.parse(bytes.toString()) : undefined;
    const request = { line: `${method} ${url.pathname}`, query: url.searchParams, headers, body };
    state.requests.push(request);
    if (body && headers['content-type'] !== 'application/json') state.violations.push(`${request.line}: not JSON`);
    if (state.down) return response.writeHead(503).end('<h1>Service Unavailable</h1>');

    const fault = faults.find((each) => each.pattern.test(request.line) && each.times-- > 0)?.fault;
    if (Array.isArray(fault)) return json(response, ...fault);
    if (typeof fault === 'function') await fault();
    const reply = answer(request);
    if (fault === 'break') response.destroy();
    else if (fault === 'bad-gateway') response.writeHead(502).end('<h1>Bad Gateway</h1>');
    else if (fault !== 'hang') json(response, ...reply);
  });

  return Object.assign(state, server, {
    /** A function runs before the request is answered as usual. */
    fail: (pattern: RegExp, fault: Fault, times = 1) => void faults.push({ pattern, fault, times }),
    count: (pattern: RegExp) => state.requests.filter(({ line }) => pattern.test(line)).length,
  });
}
