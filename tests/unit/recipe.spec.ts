import { expect, test } from '@playwright/test';
import { recipeFrom } from '../../src/recipes/recipe.js';

test('should refuse a recipe whose only check is null', () => {
  const recipeWith = (checks) => () =>
    recipeFrom({ name: 'r', steps: [{ id: 's', op: 'assert', target: 't', ...checks }] });
  expect(recipeWith({ name: null })).toThrow('the field "name" is null');
  expect(recipeWith({ name: null, value: 'x' })().steps).toHaveLength(1);
  expect(recipeWith({ name: null, value: null, role: null })().steps).toHaveLength(1);
});
