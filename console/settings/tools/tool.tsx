import { useParams } from '@tanstack/react-router';
import { type Tool, toolsApi } from '../../../src/contract/api/tools.ts';
import { useAction, useApi } from '../../api/hooks.ts';
import { Loaded } from '../../parts/states.tsx';
import { ConnectionHeader, ConnectionPage, NoSuchConnection } from '../parts/connections.tsx';
import { SwitchOff } from '../parts/switch-off.tsx';
import { aboutTool, statusOfTool } from './describe.ts';
import { McpTools } from './mcp-tools.tsx';
import { ToolForm } from './tool-form.tsx';
import { TryCall } from './try-call.tsx';

export function ToolPage() {
  const { key } = useParams({ from: '/w/$slug/settings/tools/$key' });
  const tools = useApi(toolsApi.list);
  return (
    <ConnectionPage list="tools">
      <Loaded query={tools}>
        {(items) => {
          const tool = items.find((each) => each.key === key);
          return tool ? <Details key={key} tool={tool} /> : <NoSuchConnection name={key} />;
        }}
      </Loaded>
    </ConnectionPage>
  );
}

function Details({ tool }: { tool: Tool }) {
  const { key, enabled, settings } = tool;
  const flip = useAction(toolsApi.change);
  const switchOff = (
    <SwitchOff name={key} enabled={enabled} action={flip}>
      No agent can call it any more.
    </SwitchOff>
  );
  return (
    <>
      <ConnectionHeader title={key} about={aboutTool(tool)} status={statusOfTool(tool)} actions={switchOff} />
      <ToolForm tool={tool} />
      {settings.kind === 'mcp' && <McpTools key={settings.url} name={key} saved={settings.tools} />}
      <TryCall tool={tool} />
    </>
  );
}
