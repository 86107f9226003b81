export const agentsApi = {};
