import { z } from 'zod';

// Zod tries `eval` as each schema is made, and the browser reports every try as a breach of the page's policy.
z.config({ jitless: true });
