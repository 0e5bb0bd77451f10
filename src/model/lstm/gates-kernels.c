#include "model/lstm/gates.h"

#include "numeric/simd.h"

/* In two passes, so that no exponential waits for the one just before it. */
static void forward(const GrGateStep *given)
{
    const GrGateStep step = *given;

    for (gsize sequence = 0; sequence < step.n_sequences; sequence++) {
        for (gsize unit = 0; unit < step.units; unit += GR_LANESF) {
            const gsize at = sequence * step.units + unit;
            float *gates = step.gates + sequence * step.n_gates * step.units + unit;
            float *input = gates + GR_GATE_INPUT * step.units;
            float *candidate = gates + GR_GATE_CANDIDATE * step.units;
            float *output = gates + GR_GATE_OUTPUT * step.units;
            float *forget = gates + GR_GATE_FORGET * step.units;

            gr_storef(input, gr_sigmoidf(gr_loadf(input)));
            gr_storef(candidate, gr_tanhf(gr_loadf(candidate)));
            gr_storef(output, gr_sigmoidf(gr_loadf(output)));

            GrVectorf cell = gr_loadf(input) * gr_loadf(candidate);
            if (step.cells_before) {
                gr_storef(forget, gr_sigmoidf(gr_loadf(forget)));
                cell += gr_loadf(forget) * gr_loadf(step.cells_before + at);
            }
            gr_storef(step.cells + at, cell);
        }
    }
    for (gsize sequence = 0; sequence < step.n_sequences; sequence++) {
        const float *output = step.gates + (sequence * step.n_gates + GR_GATE_OUTPUT) * step.units;

        for (gsize unit = 0; unit < step.units; unit += GR_LANESF) {
            const gsize at = sequence * step.units + unit;
            const GrVectorf squashed = gr_tanhf(gr_loadf(step.cells + at));

            gr_storef(step.squashed + at, squashed);
            gr_storef(step.outputs + at, gr_loadf(output + unit) * squashed);
        }
    }
}

static void backward(const GrGateStep *given, const float *output_gradients, float *cell_gradients)
{
    const GrGateStep step = *given;

    for (gsize sequence = 0; sequence < step.n_sequences; sequence++) {
        for (gsize unit = 0; unit < step.units; unit += GR_LANESF) {
            const gsize at = sequence * step.units + unit;
            float *gates = step.gates + sequence * step.n_gates * step.units + unit;
            float *forget = gates + GR_GATE_FORGET * step.units;
            const GrVectorf i = gr_loadf(gates + GR_GATE_INPUT * step.units);
            const GrVectorf g = gr_loadf(gates + GR_GATE_CANDIDATE * step.units);
            const GrVectorf o = gr_loadf(gates + GR_GATE_OUTPUT * step.units);
            const GrVectorf squashed = gr_loadf(step.squashed + at);
            const GrVectorf dh = gr_loadf(output_gradients + at);
            const GrVectorf dc = gr_loadf(cell_gradients + at) + dh * o * (1 - squashed * squashed);

            gr_storef(gates + GR_GATE_INPUT * step.units, dc * g * i * (1 - i));
            gr_storef(gates + GR_GATE_CANDIDATE * step.units, dc * i * (1 - g * g));
            gr_storef(gates + GR_GATE_OUTPUT * step.units, dh * squashed * o * (1 - o));
            if (step.cells_before) {
                const GrVectorf f = gr_loadf(forget);
                gr_storef(forget, dc * gr_loadf(step.cells_before + at) * f * (1 - f));
                gr_storef(cell_gradients + at, dc * f);
            } else if (step.n_gates == GR_N_GATES) {
                gr_storef(forget, gr_splatf(0));
            }
        }
    }
}

const GrGateKernels GR_KERNELS(gr_gate_kernels) = {forward, backward};
