import type { ListedIntrinsic } from "tdlab";
import { Code } from "../../editor/Code.tsx";
import { llvmIr } from "../../editor/llvm-ir.ts";
import { CopyButton } from "../../ui/CopyButton.tsx";
import { LocationLink } from "../../ui/LocationLink.tsx";

export function Declaration({ text }: { text: string }) {
  return (
    <div class="intrinsics-declaration" data-testid="declaration">
      <Code text={text} language={llvmIr} />
      <CopyButton text={text} />
    </div>
  );
}

export function RecordLink({ intrinsic }: { intrinsic: ListedIntrinsic }) {
  return (
    <span class="row intrinsics-record">
      <span class="mono">{intrinsic.record}</span>
      <LocationLink place={intrinsic.location} />
    </span>
  );
}
