/** Sits in the navigation, above the account's menu, for admins and owners. */
export function AlertsIndicator() {
  return null;
}
