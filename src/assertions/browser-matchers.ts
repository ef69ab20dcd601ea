// Playwright's matchers that ask about a DOM or a response. Its own would blame the type of the locator.

const ADVICE = {
  toBeOK: '',
  toContainClass: '',
  toHaveAccessibleErrorMessage: ' Use toHaveAccessibleDescription, or find the message by its text.',
  toHaveAttribute: '',
  toHaveCSS: ' Use toHaveScreenshot.',
  toHaveClass: '',
  toHaveId: ' Use getByTestId.',
  toHaveJSProperty: '',
  toHaveURL: '',
  toHaveValues: " Use getByRole('option', { selected: true }).",
};

export const browserMatchers: Record<string, () => never> = Object.fromEntries(
  Object.entries(ADVICE).map(([name, advice]) => [
    name,
    (): never => {
      throw new Error(
        `hands has no matcher ${name}: it is for the pages of a browser, and works on the locators of app.page().${advice}`,
      );
    },
  ]),
);
