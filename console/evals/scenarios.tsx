import { Group, Stack, Text } from '@mantine/core';
import { IconMessages, IconPlus } from '@tabler/icons-react';
import { Link, useSearch } from '@tanstack/react-router';
import { type ScenarioHead, scenariosApi } from '../../src/contract/api/evals.ts';
import { useAgent } from '../agents/agent.ts';
import { useApi } from '../api/hooks.ts';
import { ButtonLink } from '../parts/links.tsx';
import { Empty, Loaded } from '../parts/states.tsx';
import { counted } from '../parts/words.ts';
import { Editor } from './editor.tsx';
import classes from './evals.module.css';
import { Import } from './import.tsx';

const TO = '/w/$slug/agents/$agent/evals/scenarios';

const TEMPLATE = `key: opening-hours
title: Someone asks when we are open
steps:
  - say: Hello, are you open on Sunday?
    expect:
      language: same
      maxWords: 80
criteria:
  - It answers the question, or says that it does not know.
`;

export function Scenarios() {
  const { params } = useAgent();
  const search = useSearch({ from: TO });
  return (
    <Loaded query={useApi(scenariosApi.list, { params })}>
      {({ scenarios, starters }) => {
        const chosen = search.new ? undefined : (search.scenario ?? scenarios[0]?.key);
        if (!chosen && !search.new) return <NoScenarios starters={starters} />;
        return (
          <div className={classes.split}>
            <Stack gap="xs">
              <Add starters={starters} />
              <nav aria-label="Scenarios" className={classes.side}>
                {scenarios.map((scenario) => (
                  <ScenarioRow key={scenario.key} scenario={scenario} chosen={scenario.key === chosen} />
                ))}
              </nav>
            </Stack>
            {chosen ? <Stored key={chosen} scenario={chosen} /> : <Editor saved={TEMPLATE} />}
          </div>
        );
      }}
    </Loaded>
  );
}

export function NoScenarios({ starters }: { starters: string[] }) {
  return (
    <Empty icon={IconMessages} title="No scenarios yet" action={<Add starters={starters} />}>
      A scenario is a scripted conversation, with what you expect of the agent. Write one, import a suite, or make one
      from any conversation in the inbox or the playground.
    </Empty>
  );
}

function Add({ starters }: { starters: string[] }) {
  const { params } = useAgent();
  const icon = <IconPlus size={14} />;
  return (
    <Group gap={6}>
      <ButtonLink to={TO} params={params} search={{ new: true }} variant="default" size="xs" leftSection={icon}>
        New scenario
      </ButtonLink>
      <Import starters={starters} />
    </Group>
  );
}

function ScenarioRow({ scenario: { key, title, steps }, chosen }: { scenario: ScenarioHead; chosen: boolean }) {
  const { params } = useAgent();
  return (
    <Link to={TO} params={params} search={{ scenario: key }} className={classes.item} data-chosen={chosen}>
      <Text size="sm" fw={500} truncate>
        <bdi>{title}</bdi>
      </Text>
      <Text size="xs" truncate>
        {key} · {counted(steps, 'step')}
      </Text>
    </Link>
  );
}

function Stored({ scenario }: { scenario: string }) {
  const stored = useApi(scenariosApi.get, { params: { ...useAgent().params, key: scenario } });
  return <Loaded query={stored}>{({ yaml }) => <Editor saved={yaml} replaces={scenario} />}</Loaded>;
}
