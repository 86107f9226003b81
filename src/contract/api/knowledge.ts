export const knowledgeApi = {};
