#include "model/neural/gates.h"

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

static void rectify_forward(const GrGateStep *given, gsize n_used)
{
    const GrGateStep step = *given;

    for (gsize i = 0; i < step.n_sequences * step.units; i += GR_LANESF)
        gr_storef(step.outputs + i, gr_maxf(gr_loadf(step.gates + i), gr_splatf(0)));
    for (gsize sequence = 0; n_used < step.units && sequence < step.n_sequences; sequence++)
        memset(step.outputs + sequence * step.units + n_used, 0,
               (step.units - n_used) * sizeof(float));
}

static void rectify_backward(const GrGateStep *given, const float *output_gradients)
{
    const GrGateStep step = *given;

    for (gsize i = 0; i < step.n_sequences * step.units; i += GR_LANESF) {
        const __auto_type active = gr_loadf(step.outputs + i) > 0;
        gr_storef(step.gates + i,
                  (GrVectorf)(active & (typeof(active))gr_loadf(output_gradients + i)));
    }
}

static void dense_forward(const GrDenseStep *given, float *sums)
{
    const GrDenseStep step = *given;

    for (gsize sequence = 0; sequence < step.n_sequences; sequence++) {
        GrVectorf sum = {0};

        for (gsize i = 0; i < step.n_inputs; i += GR_LANESF)
            sum +=
                gr_loadf(step.weights + i) * gr_loadf(step.inputs + sequence * step.n_inputs + i);
        sums[sequence] = gr_sumf(sum) + step.weights[step.n_inputs];
    }
}

static void dense_backward(const GrDenseStep *given, const float *sum_gradients,
                           float *weight_gradients, float *input_gradients)
{
    const GrDenseStep step = *given;
    float bias_gradient = 0;

    for (gsize i = 0; i < step.n_inputs; i += GR_LANESF) {
        GrVectorf sum = {0};

        for (gsize sequence = 0; sequence < step.n_sequences; sequence++) {
            const gsize at = sequence * step.n_inputs + i;
            sum += sum_gradients[sequence] * gr_loadf(step.inputs + at);
            gr_storef(input_gradients + at, sum_gradients[sequence] * gr_loadf(step.weights + i));
        }
        gr_storef(weight_gradients + i, sum);
    }
    for (gsize sequence = 0; sequence < step.n_sequences; sequence++)
        bias_gradient += sum_gradients[sequence];
    memset(weight_gradients + step.n_inputs, 0, GR_MOST_LANES * sizeof(float));
    weight_gradients[step.n_inputs] = bias_gradient;
}

const GrGateKernels GR_KERNELS(gr_gate_kernels) = {forward,          backward,      rectify_forward,
                                                   rectify_backward, dense_forward, dense_backward};
