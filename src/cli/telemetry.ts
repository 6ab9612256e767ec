// Sends a call's trace to an OpenTelemetry collector. This file and the SDK are loaded only when `B2G_OTEL` is set.
import {
  type Context,
  defaultTextMapGetter,
  ROOT_CONTEXT,
  SpanKind,
  SpanStatusCode,
  type Tracer,
  trace,
} from "@opentelemetry/api";
import { W3CTraceContextPropagator } from "@opentelemetry/core";
import { resourceFromAttributes } from "@opentelemetry/resources";
import { BasicTracerProvider, BatchSpanProcessor, type SpanExporter } from "@opentelemetry/sdk-trace-base";
import { version } from "../../package.json";
import type { Span } from "../domain/common/trace.js";

type Environment = Record<string, string | undefined>;

/** With the time to load the SDK, a collector that is down or silent then delays a call by less than a second. */
const TIMEOUT_MS = 500;

/** Enough for the requests of the longest run to go in one export. */
const MOST_SPANS = 100_000;

async function createExporter(env: Environment): Promise<SpanExporter> {
  const protocol = env.OTEL_EXPORTER_OTLP_TRACES_PROTOCOL ?? env.OTEL_EXPORTER_OTLP_PROTOCOL;
  const { OTLPTraceExporter } = await (protocol === "http/protobuf"
    ? import("@opentelemetry/exporter-trace-otlp-proto")
    : import("@opentelemetry/exporter-trace-otlp-http"));
  // The SDK reads `process.env`, but a program that calls `run` may pass another environment.
  const base = env.OTEL_EXPORTER_OTLP_ENDPOINT?.trim().replace(/\/$/, "");
  const url = env.OTEL_EXPORTER_OTLP_TRACES_ENDPOINT?.trim() || (base ? `${base}/v1/traces` : undefined);
  return new OTLPTraceExporter({ url, timeoutMillis: TIMEOUT_MS, keepAlive: false });
}

function recordSpan(tracer: Tracer, parent: Context, { name, start, end, isError, attributes, children }: Span): void {
  const kind = "http.request.method" in attributes ? SpanKind.CLIENT : SpanKind.INTERNAL;
  const span = tracer.startSpan(name, { kind, startTime: new Date(start), attributes }, parent);
  for (const child of children) recordSpan(tracer, trace.setSpan(parent, span), child);
  if (isError) span.setStatus({ code: SpanStatusCode.ERROR });
  span.end(new Date(end));
}

/** Rejects if the collector did not take the trace. */
export async function sendTrace(root: Span, env: Environment): Promise<void> {
  const limits = { maxQueueSize: MOST_SPANS, maxExportBatchSize: MOST_SPANS, exportTimeoutMillis: TIMEOUT_MS };
  const provider = new BasicTracerProvider({
    // The SDK's detectors are left out, since they would add the command line and the machine's paths.
    resource: resourceFromAttributes({
      "service.name": env.OTEL_SERVICE_NAME || "bib2graph",
      "service.version": version,
    }),
    spanProcessors: [new BatchSpanProcessor(await createExporter(env), limits)],
  });
  const caller = { traceparent: env.TRACEPARENT, tracestate: env.TRACESTATE };
  const parent = new W3CTraceContextPropagator().extract(ROOT_CONTEXT, caller, defaultTextMapGetter);
  recordSpan(provider.getTracer("bib2graph", version), parent, root);
  await provider.shutdown();
}
