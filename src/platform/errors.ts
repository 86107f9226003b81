/** Something that whoever asked can mend. Its message is written for them, and is shown with no stack. */
export class Refusal extends Error {
  readonly kind: 'invalid' | 'unauthenticated' | 'forbidden' | 'not-found' | 'conflict' | 'too-large' | 'too-many';

  constructor(message: string, kind: Refusal['kind'] = 'invalid') {
    super(message);
    this.kind = kind;
  }
}
