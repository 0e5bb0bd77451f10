#include "model/neural/train.h"

#include "base/parallel.h"
#include "numeric/adam.h"
#include "numeric/vector.h"

#include <math.h>

#define RATE 0.01

/* Weight decay is this over the number of rows, as a prior counts for less against more data. */
#define DECAY_ROWS 15.0

/* The average of the weights leans on about the last eighth of training. */
#define AVERAGING 8.0
#define BATCHES_A_BLEND 4

#define PREDICTION_BATCH 32
#define STEPS_A_CHUNK 8192

typedef struct {
    GrNetworkShape shape;
    const float *weights;
    const GrSequences *sequences;
    double *predictions;
} Predicting;

static void predict_chunk(gsize begin, gsize end, gpointer work)
{
    const Predicting *predicting = work;
    g_autoptr(GrNetwork) network = gr_network_new(predicting->shape, PREDICTION_BATCH);

    for (gsize first = begin; first < end; first += PREDICTION_BATCH) {
        const gsize n = MIN(PREDICTION_BATCH, end - first);

        gr_sequences_load(predicting->sequences, NULL, first, n, gr_network_inputs(network));
        const float *predictions = gr_network_forward(network, predicting->weights, n);
        for (gsize i = 0; i < n; i++)
            predicting->predictions[first + i] = predictions[i];
    }
}

gboolean gr_network_predict(GrNetworkShape shape, const float *weights,
                            const GrSequences *sequences, double *predictions, const GrJob *job,
                            GError **error)
{
    Predicting predicting = {shape, weights, sequences, NULL};

    predicting.predictions = predictions;
    return gr_parallel_chunks(job, sequences->n,
                              gr_round_up(STEPS_A_CHUNK / shape.window + 1, PREDICTION_BATCH),
                              predict_chunk, &predicting, error);
}

typedef struct {
    const GrNetworkPlan *plan;
    const GrJob *job;
    gsl_rng *random;
    GrNetwork *network;
    GrAdam *adam;
    gsize n_weights;
    float *weights, *gradient;
    float *average; /* of the recent weights, which jitter about a better point than any of them */
    guint *order;
    float *targets; /* of one batch */
    guint64 n_batches;
} Trainer;

static void trainer_clear(Trainer *trainer)
{
    gsl_rng_free(trainer->random);
    gr_network_free(trainer->network);
    gr_adam_free(trainer->adam);
    g_aligned_free(trainer->weights);
    g_aligned_free(trainer->gradient);
    g_aligned_free(trainer->average);
    g_free(trainer->order);
    g_free(trainer->targets);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trainer, trainer_clear)

static Trainer trainer_new(const GrNetworkPlan *plan, GrSeed seed, const GrJob *job)
{
    const gsize n_weights = gr_network_count_weights(plan->shape);
    const Trainer trainer = {
        .plan = plan,
        .job = job,
        .random = gr_random_new(gr_seed_derive(seed, "training", 0)),
        .network = gr_network_new(plan->shape, plan->batch),
        .adam = gr_adam_new(n_weights),
        .n_weights = n_weights,
        .weights = gr_vectors_new(float, n_weights),
        .gradient = gr_vectors_new(float, n_weights),
        .average = gr_vectors_new(float, n_weights),
        .order = gr_random_permutation(seed, plan->learning->n),
        .targets = g_new(float, plan->batch),
    };

    gr_network_initialise(plan->shape, trainer.random, trainer.weights);
    return trainer;
}

static void learn_batch(Trainer *trainer, gsize first, gsize n)
{
    const GrSequences *sequences = trainer->plan->learning;

    gr_sequences_load(sequences, trainer->order, first, n, gr_network_inputs(trainer->network));
    for (gsize i = 0; i < n; i++)
        trainer->targets[i] = sequences->targets[trainer->order[first + i]];
    gr_network_forward(trainer->network, trainer->weights, n);
    gr_network_backward(trainer->network, trainer->weights, trainer->targets, trainer->gradient);
    gr_adam_step(trainer->adam, trainer->weights, trainer->gradient, RATE,
                 DECAY_ROWS / MAX(sequences->n, DECAY_ROWS));

    if (trainer->n_batches % BATCHES_A_BLEND == 0) {
        const double share = AVERAGING / (AVERAGING + (double)trainer->n_batches / BATCHES_A_BLEND);
        gr_vector_kernels()->blend(trainer->average, 1 - share, trainer->weights, share,
                                   trainer->n_weights);
    }
    trainer->n_batches++;
}

static gboolean learn_epoch(Trainer *trainer, GError **error)
{
    const GrNetworkPlan *plan = trainer->plan;
    const gsize n = plan->learning->n;
    /* Batches are evened out: a last one of a row or two would jolt the weights in every epoch. */
    const gsize n_batches = (n + plan->batch - 1) / plan->batch;

    gr_random_shuffle(trainer->random, trainer->order, n);
    for (gsize batch = 0; batch < n_batches; batch++) {
        const gsize first = batch * n / n_batches;
        if (!gr_job_check(trainer->job, error))
            return FALSE;
        learn_batch(trainer, first, (batch + 1) * n / n_batches - first);
    }
    return TRUE;
}

static gboolean score(const Trainer *trainer, double *loss, GError **error)
{
    const GrSequences *held_out = trainer->plan->held_out;
    g_autofree double *predictions = g_new(double, held_out->n);

    if (!gr_network_predict(trainer->plan->shape, trainer->average, held_out, predictions,
                            trainer->job, error))
        return FALSE;
    *loss = 0;
    for (gsize i = 0; i < held_out->n; i++)
        *loss += pow(predictions[i] - held_out->targets[i], 2);
    return TRUE;
}

gboolean gr_network_train(const GrNetworkPlan *plan, GrSeed seed, float *weights, const GrJob *job,
                          GError **error)
{
    g_auto(Trainer) trainer = trainer_new(plan, seed, job);
    double least_loss = INFINITY;
    guint last_epoch = plan->epochs;

    for (guint epoch = 1; epoch <= last_epoch; epoch++) {
        double loss = 0;

        if (!learn_epoch(&trainer, error) || (plan->held_out && !score(&trainer, &loss, error)))
            return FALSE;
        if (loss < least_loss || !plan->held_out) {
            memcpy(weights, trainer.average, trainer.n_weights * sizeof(float));
            least_loss = loss;
            last_epoch = plan->held_out ? MIN(epoch + plan->patience, plan->epochs) : plan->epochs;
        }
    }
    return TRUE;
}
