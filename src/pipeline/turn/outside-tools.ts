import { forbiddenFigures } from '../../agent/guard.ts';
import { spokenText, type Tool, type Work } from '../../agent/question.ts';
import { newId } from '../../platform/ids.ts';
import type { Actions } from './actions.ts';
import { askToConfirm, describeInput } from './confirmation.ts';
import type { Situation } from './situation.ts';

/** The workspace's own tools that this agent is assigned, as the model calls them. */
export function outsideTools(
  situation: Situation,
  actions: Actions,
  isRestricted: (work: Work) => Promise<boolean>,
): Tool[] {
  return situation.tools.map((tool) => ({
    name: tool.name,
    subject: tool.subject,
    trusted: tool.trusted,
    description: tool.confirm
      ? `${tool.description} The person is asked to confirm when you call it, so do not ask first.`
      : tool.description,
    inputSchema: tool.inputSchema as Tool['inputSchema'],
    staged: false,
    async run(input, work, question) {
      if (await isRestricted(work)) {
        throw new Error('Not done: this turn draws on restricted material, which may not leave the app.');
      }
      const fault = tool.check(input);
      if (fault) throw new Error(fault);
      if (!tool.confirm || actions.hasRun(tool, input)) return actions.run(tool, input);

      // The arguments are shown to the person, who may be read back their own figures but not be quoted new ones.
      const theirs = [...question.history, ...question.unanswered]
        .filter(({ author }) => author === 'person')
        .map(spokenText);
      const texts = [describeInput(input).join('\n')];
      const [figure] = forbiddenFigures(question, texts, [...work.verified, ...theirs]);
      if (figure) throw new Error(`The arguments may not hold the unverified figure ${figure}.`);

      const id = newId();
      work.staged.proposal = { id, name: tool.name, input };
      work.ending = askToConfirm(situation, tool, id, input);
      return 'Not done yet: the person has been asked to confirm.';
    },
  }));
}
