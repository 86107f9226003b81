/** Screens of its own under the workspace. The agent page's tab is routed in agents/routes.ts. */
export const knowledgeRoutes = [] as const;
