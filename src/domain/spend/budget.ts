import type { Tx } from '../../platform/database/database.ts';

export async function isOverBudget(_tx: Tx): Promise<boolean> {
  return false;
}
