import { Button } from '@mantine/core';
import { IconCpu, IconSparkles } from '@tabler/icons-react';
import { useNavigate, useSearch } from '@tanstack/react-router';
import { modelsApi } from '../../../src/contract/api/settings.ts';
import { useApi } from '../../api/hooks.ts';
import { Page } from '../../parts/page.tsx';
import { Empty, Loaded } from '../../parts/states.tsx';
import { ConnectionList, SETTINGS_WIDTH } from '../parts/connections.tsx';
import { AddModel } from './add-model.tsx';
import { aboutModel, statusOfModel } from './describe.ts';

export function Models() {
  const models = useApi(modelsApi.list);
  const { add } = useSearch({ from: '/w/$slug/settings/models' });
  const navigate = useNavigate({ from: '/w/$slug/settings/models' });
  const empty = (
    <Empty icon={IconSparkles} title="No model yet">
      Until you add one, agents use the built-in answerer, which is no language model and gives only simple replies.
    </Empty>
  );
  return (
    <Page
      title="Models"
      description="The language models that your agents can use. Each agent chooses one on its own page."
      width={SETTINGS_WIDTH}
      actions={<Button onClick={() => navigate({ search: { add: true } })}>Add a model</Button>}
    >
      <Loaded query={models} empty={empty}>
        {(items) => (
          <ConnectionList
            list="models"
            rows={items.map((model) => ({
              key: model.key,
              icon: model.settings.api === 'none' ? IconCpu : IconSparkles,
              about: aboutModel(model),
              status: statusOfModel(model),
            }))}
          />
        )}
      </Loaded>
      {add && models.data && <AddModel models={models.data} onClose={() => navigate({ search: {} })} />}
    </Page>
  );
}
