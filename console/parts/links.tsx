import { Anchor, type AnchorProps, Button, type ButtonProps, NavLink, type NavLinkProps } from '@mantine/core';
import { createLink } from '@tanstack/react-router';
import type { ComponentProps } from 'react';

type AsLink<Props> = Props & Omit<ComponentProps<'a'>, keyof Props>;

/** Mantine's parts as links that take the router's typed `to`, `params` and `search`. */
export const TextLink = createLink((props: AsLink<AnchorProps>) => <Anchor {...props} />);
export const ButtonLink = createLink((props: AsLink<ButtonProps>) => <Button component="a" {...props} />);
export const NavigationLink = createLink((props: AsLink<NavLinkProps>) => <NavLink {...props} />);
