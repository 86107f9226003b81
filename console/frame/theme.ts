import { type CSSVariablesResolver, createTheme, type MantineColorsTuple } from '@mantine/core';

const shades = (list: string) => list.split(' ').map((hex) => `#${hex}`) as unknown as MantineColorsTuple;

/** White reads on shade 7 of each, and shade 7 on white. Keep to these colours. */
const palette = {
  brand: shades('effaf8 d5f2ed abe4db 7dd3c7 4fbdb0 26a094 14887e 0f766e 115e59 134e4a'),
  gray: shades('f8f8f9 f1f1f3 e8e8eb dfdfe3 cfcfd5 a5a5ae 686872 52525b 37373e 1c1c21'),
  dark: shades('e6e6e9 c4c4ca a3a3ad 8e8e98 34343b 2a2a30 202025 18181c 131316 0d0d10'),
  red: shades('fef2f2 fee2e2 fecaca fca5a5 f87171 ef4444 dc2626 b91c1c 991b1b 7f1d1d'),
  orange: shades('fff7ed ffedd5 fed7aa fdba74 fb923c f97316 ea580c b43c0b 9a3412 7c2d12'),
  yellow: shades('fffbeb fef3c7 fde68a fcd34d fbbf24 f59e0b d97706 9a5207 854008 713510'),
  green: shades('f0fdf4 dcfce7 bbf7d0 86efac 4ade80 22c55e 16a34a 147638 166534 14532d'),
  blue: shades('eff6ff dbeafe bfdbfe 93c5fd 60a5fa 3b82f6 2563eb 1d4ed8 1e40af 1e3a8a'),
  violet: shades('f5f3ff ede9fe ddd6fe c4b5fd a78bfa 8b5cf6 7c3aed 6d28d9 5b21b6 4c1d95'),
};

const closeButtonProps = { 'aria-label': 'Close' };

export const theme = createTheme({
  colors: palette,
  primaryColor: 'brand',
  primaryShade: 7,
  defaultRadius: 'md',
  radius: { md: '0.4375rem' },
  cursorType: 'pointer',
  respectReducedMotion: true,
  fontFamily: 'Inter, system-ui, -apple-system, "Segoe UI", Roboto, "Noto Sans", "Noto Sans Arabic", sans-serif',
  fontSizes: { xs: '0.75rem', sm: '0.84375rem', md: '0.875rem', lg: '1rem', xl: '1.125rem' },
  headings: {
    fontWeight: '600',
    sizes: { h1: { fontSize: '1.25rem' }, h2: { fontSize: '1rem' }, h3: { fontSize: '0.875rem' } },
  },
  components: {
    Badge: { defaultProps: { variant: 'light', radius: 'sm', tt: 'none', fw: 500, fz: 'xs', lts: 0 } },
    Button: { defaultProps: { fw: 500 } },
    Card: { defaultProps: { withBorder: true } },
    Drawer: { defaultProps: { closeButtonProps } },
    InputWrapper: {
      defaultProps: { withAsterisk: false },
      styles: { label: { fontWeight: 500 }, description: { fontSize: '0.75rem' } },
    },
    Menu: { defaultProps: { shadow: 'md', withInitialFocusPlaceholder: false } },
    Modal: {
      defaultProps: { closeButtonProps, overlayProps: { backgroundOpacity: 0.4 } },
      styles: { title: { fontWeight: 600, fontSize: '1rem' }, content: { border: '1px solid var(--foyer-line)' } },
    },
    Notification: { defaultProps: { closeButtonProps, withBorder: true } },
  },
});

/** `--foyer-panel` is the ground of side panes, `--foyer-line` a divider, and `--foyer-selected` a chosen row. */
export const colours: CSSVariablesResolver = () => ({
  variables: {},
  light: {
    '--mantine-color-text': palette.gray[9],
    '--mantine-color-error': palette.red[7],
    '--mantine-color-placeholder': palette.gray[6],
    '--foyer-panel': palette.gray[0],
    '--foyer-line': palette.gray[2],
    '--foyer-selected': palette.gray[2],
  },
  dark: {
    '--mantine-color-error': palette.red[4],
    '--mantine-color-gray-light': palette.dark[5],
    '--mantine-color-red-light-color': palette.red[3],
    '--foyer-panel': palette.dark[8],
    '--foyer-line': palette.dark[5],
    '--foyer-selected': palette.dark[5],
  },
});
