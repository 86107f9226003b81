import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig({
  plugins: [react()],
  logLevel: 'warn',
  build: { outDir: '../dist/console', emptyOutDir: true, reportCompressedSize: false, chunkSizeWarningLimit: 1000 },
  server: { proxy: { '/api/v1': 'http://127.0.0.1:3000' } },
});
