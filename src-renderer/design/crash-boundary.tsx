import { t } from 'i18next';
import { Component, type ReactNode } from 'react';
import { Button } from './button.tsx';
import { Problem } from './notice.tsx';

/** A part that fails to draw must not take the approval card with it. */
export class CrashBoundary extends Component<{ children: ReactNode }, { error?: unknown }> {
  override state: { error?: unknown } = {};

  static getDerivedStateFromError(error: unknown) {
    return { error };
  }

  override render() {
    if (!this.state.error) return this.props.children;
    const retry = <Button onClick={() => this.setState({ error: undefined })}>{t('common.retry')}</Button>;
    return (
      <div className="page">
        <Problem error={this.state.error} action={retry} />
      </div>
    );
  }
}
