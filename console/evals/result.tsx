import { Group, SegmentedControl, Stack, Text } from '@mantine/core';
import { useNavigate, useSearch } from '@tanstack/react-router';
import { runsApi } from '../../src/contract/api/evals.ts';
import type { Attempt } from '../../src/contract/evals.ts';
import { useAgent } from '../agents/agent.ts';
import { useApi } from '../api/hooks.ts';
import { ButtonLink } from '../parts/links.tsx';
import { Section } from '../parts/page.tsx';
import { Loaded } from '../parts/states.tsx';
import { Checks, ExchangeView } from './exchange.tsx';
import { FeedbackOn } from './feedback.tsx';
import { Mark, Marked } from './marks.tsx';

const HERE = { from: '/w/$slug/agents/$agent/evals/' } as const;

/** One scenario of a run: what was really said, and what was made of it. */
export function Result({ run, scenario }: { run: string; scenario: string }) {
  const { params } = useAgent();
  const search = useSearch(HERE);
  const navigate = useNavigate(HERE);
  const result = useApi(runsApi.result, { params: { ...params, run, key: scenario } }, { about: run });
  const choose = (value: string) => navigate({ search: { ...search, attempt: Number(value) }, replace: true });
  return (
    <Loaded query={result}>
      {({ attempts, reasons, feedback }) => {
        const number = Math.min(search.attempt ?? 1, attempts.length);
        const attempt = attempts[number - 1];
        const numbers = attempts.map(({ status }, index) => ({
          value: String(index + 1),
          label: `${index + 1} ${status === 'passed' ? '✓' : '✕'}`,
        }));
        return (
          <Stack gap="lg">
            {attempts.length > 1 && (
              <SegmentedControl
                size="xs"
                aria-label="Attempt"
                data={numbers}
                value={String(number)}
                onChange={choose}
              />
            )}
            {!attempt && <Text size="sm">{reasons.join(' ')}</Text>}
            {attempt?.exchanges.map((exchange) => (
              <ExchangeView key={exchange.step} exchange={exchange}>
                <FeedbackOn
                  about={{ run, key: scenario, step: exchange.step }}
                  given={feedback.filter(({ step }) => step === exchange.step)}
                />
              </ExchangeView>
            ))}
            {attempt && attempt.checks.length > 0 && (
              <Section title="The whole conversation">
                <Checks checks={attempt.checks} />
              </Section>
            )}
            {attempt && <Judged {...attempt} />}
            <Group>
              <ButtonLink
                variant="default"
                size="xs"
                to="/w/$slug/agents/$agent/evals/scenarios"
                params={params}
                search={{ scenario }}
              >
                Edit this scenario
              </ButtonLink>
            </Group>
          </Stack>
        );
      }}
    </Loaded>
  );
}

function Judged({ judgement, judgeError }: Attempt) {
  if (judgeError) return <Marked mark={<Mark status="not-judged" />} title="Not judged" details={[judgeError]} />;
  if (!judgement) return null;
  const { passed, tone, helpfulness, criteria } = judgement;
  return (
    <Section title={passed ? 'The judge passed it' : 'The judge failed it'}>
      <Marked mark={null} title={`Tone: ${tone.score} of 5`} details={[tone.reason]} />
      <Marked mark={null} title={`Helpfulness: ${helpfulness.score} of 5`} details={[helpfulness.reason]} />
      {criteria.map(({ criterion, met, reason }) => (
        <Marked
          key={criterion}
          mark={<Mark status={met ? 'passed' : 'failed'} />}
          title={criterion}
          details={[reason]}
        />
      ))}
    </Section>
  );
}
