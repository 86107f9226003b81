export const inboxApi = {};
