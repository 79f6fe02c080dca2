"""The models to fit: every class at its defaults, then the options whose saved state or meaning has changed.

A recipe is an expression, so that one naming a class or option that a version lacks fails alone.
"""

import contextlib
import importlib
import inspect

import numpy as np
import pandas as pd

SMALL = {
    "n_estimators": 3,
    "random_state": 0,
    "hidden_layer_sizes": (4,),
    "n_components": 2,
    "n_quantiles": 10,
    "n_clusters": 2,
    "max_subpopulation": 50,
    "k": 2,
}
WRAPPED = {
    "classifier": "LogisticRegression()",
    "regressor": "Ridge()",
    "transformer": "LinearRegression()",
}
TARGETS = {"classifier": "two three", "regressor": "amount", "transformer": "two"}
NEEDS = {"estimator", "base_estimator"}

HGB = "max_iter=4, min_samples_leaf=3, max_depth=3"
XGB = "n_estimators=3, max_depth=2, n_jobs=1"
LGBM = "n_estimators=3, min_child_samples=3, num_leaves=4, min_data_per_group=2, verbose=-1, n_jobs=1"
EBM = "outer_bags=1, max_rounds=20, max_bins=6, max_interaction_bins=4, n_jobs=1"
NUMBERS = "make_pipeline(SimpleImputer(add_indicator=True), StandardScaler()), ['a', 'b']"
PAIR = "[('l', LogisticRegression()), ('t', DecisionTreeClassifier(max_depth=2))]"
REGRESSORS = "[('l', Ridge()), ('t', DecisionTreeRegressor(max_depth=2))]"

# (kind of input, targets): expressions
VARIANTS = {
    ("numbers", "two three"): [
        "LogisticRegression(solver='liblinear')",
        "LogisticRegression(solver='newton-cholesky')",
        "LogisticRegression(solver='saga', penalty='l1')",
        "LogisticRegression(multi_class='ovr')",
        "LogisticRegression(multi_class='multinomial')",
        "LogisticRegressionCV(Cs=2, cv=2, solver='liblinear')",
        "LogisticRegressionCV(Cs=2, cv=2, multi_class='ovr')",
        "LogisticRegressionCV(Cs=2, cv=2, multi_class='multinomial')",
        "SGDClassifier(loss='log')",
        "SGDClassifier(loss='log_loss', average=True)",
        "SGDClassifier(loss='modified_huber')",
        "SVC(probability=True)",
        "SVC(kernel='linear', decision_function_shape='ovo')",
        "NuSVC(probability=True, kernel='poly', degree=2)",
        "AdaBoostClassifier(n_estimators=4, algorithm='SAMME')",
        "AdaBoostClassifier(LogisticRegression(), n_estimators=3, learning_rate=0.5)",
        "CalibratedClassifierCV(LinearSVC(), cv=2)",
        "CalibratedClassifierCV(GaussianNB(), cv=2)",
        "CalibratedClassifierCV(LogisticRegression(multi_class='multinomial'), cv=2)",
        "CalibratedClassifierCV(GradientBoostingClassifier(n_estimators=1, max_depth=1), cv=2)",
        "CalibratedClassifierCV(XGBClassifier(n_estimators=2, max_depth=1, n_jobs=1), cv=2)",
        "CalibratedClassifierCV(RandomForestClassifier(3), cv=2, method='isotonic')",
        "CalibratedClassifierCV(LogisticRegression(), cv=2, method='isotonic', ensemble=False)",
        "CalibratedClassifierCV(LogisticRegression(), cv=2, method='temperature')",
        "CalibratedClassifierCV(GaussianNB(), cv=2, method='temperature')",
        "GradientBoostingClassifier(n_estimators=2, loss='exponential')",
        "GradientBoostingClassifier(n_estimators=2, init='zero', subsample=0.8)",
        "GradientBoostingClassifier(n_estimators=2, init=LogisticRegression())",
        "RandomForestClassifier(2, class_weight='balanced', oob_score=True, max_depth=3)",
        "BaggingClassifier(LogisticRegression(), n_estimators=2, max_features=2)",
        "KNeighborsClassifier(algorithm='ball_tree', leaf_size=5, p=1, weights='distance')",
        "KNeighborsClassifier(algorithm='kd_tree', leaf_size=5, p=3)",
        "KNeighborsClassifier(algorithm='ball_tree', metric='mahalanobis', metric_params={'VI': np.eye(3)})",
        "KNeighborsClassifier(metric='cosine')",
        "RadiusNeighborsClassifier(radius=4, outlier_label='most_frequent')",
        "NearestCentroid(shrink_threshold=0.1)",
        "NearestCentroid(metric='manhattan')",
        "LinearDiscriminantAnalysis(solver='eigen', shrinkage='auto')",
        "LinearDiscriminantAnalysis()",
        f"VotingClassifier({PAIR}, voting='soft', weights=[2, 1])",
        f"StackingClassifier({PAIR}, cv=2, passthrough=True)",
        "GridSearchCV(LogisticRegression(), {'C': [1, 2]}, cv=StratifiedKFold(2), scoring='f1_macro')",
        "RandomizedSearchCV(LogisticRegression(), {'C': stats.uniform(1, 2)}, n_iter=2, cv=2)",
        "HalvingGridSearchCV(LogisticRegression(), {'C': [1, 2]}, cv=2)",
        "HalvingRandomSearchCV(LogisticRegression(), {'C': [1, 2]}, cv=2)",
        "FixedThresholdClassifier(LogisticRegression(), threshold=0.3)",
        "TunedThresholdClassifierCV(LogisticRegression(), scoring='f1', cv=2, thresholds=9)",
        "CalibratedClassifierCV(FrozenEstimator(fitted(GaussianNB())), cv=2)",
        "RFE(LogisticRegression(), n_features_to_select=2)",
        "RFECV(LogisticRegression(), cv=2)",
        "SelectKBest(mutual_info_classif, k=2)",
        "make_pipeline(SelectFromModel(DecisionTreeClassifier(max_depth=2)), RidgeClassifier())",
        "SelectPercentile(chi2, percentile=70)",
        "imblearn.make_pipeline(StandardScaler(), SMOTE(k_neighbors=2), LogisticRegression())",
        "imblearn.make_pipeline(RandomUnderSampler(), DecisionTreeClassifier(max_depth=2))",
        "imblearn.make_pipeline(SMOTETomek(smote=SMOTE(k_neighbors=2)), PCA(2), GaussianNB())",
        "imblearn.make_pipeline(SMOTENC([2], k_neighbors=2), NearMiss(), ClusterCentroids(), GaussianNB())",
        "imblearn.make_pipeline(RandomOverSampler(), StandardScaler())",
        "GridSearchCV(imblearn.make_pipeline(RandomOverSampler(), SVC()), {'svc__C': [1, 2]}, cv=2)",
        "BalancedRandomForestClassifier(2, max_depth=2)",
        "BalancedBaggingClassifier(n_estimators=2)",
        "EasyEnsembleClassifier(1, AdaBoostClassifier(n_estimators=2))",
        "RUSBoostClassifier(n_estimators=2)",
    ],
    ("numbers", "amount"): [
        "GradientBoostingRegressor(n_estimators=2, loss='huber')",
        "GradientBoostingRegressor(n_estimators=2, loss='quantile', alpha=0.7)",
        "GradientBoostingRegressor(n_estimators=2, loss='absolute_error')",
        f"HistGradientBoostingRegressor({HGB}, loss='poisson')",
        f"HistGradientBoostingRegressor({HGB}, loss='gamma')",
        f"HistGradientBoostingRegressor({HGB}, loss='absolute_error', early_stopping=True)",
        f"HistGradientBoostingRegressor({HGB}, loss='quantile', quantile=0.7)",
        "TweedieRegressor(power=1.5)",
        "TweedieRegressor(power=0, link='log')",
        "TweedieRegressor(power=1.5, link='identity')",
        "RadiusNeighborsRegressor(radius=6)",
        "QuantileRegressor(alpha=0.01, solver='highs')",
        "KernelRidge(kernel='rbf')",
        "PLSRegression(scale=False)",
        "PLSCanonical(1)",
        "GaussianRandomProjection(2)",
        "SparseCoder(np.eye(3))",
        "CCA(1)",
        "GaussianProcessRegressor(2 * kernels.Matern() + kernels.WhiteKernel(), normalize_y=True)",
        "GaussianProcessRegressor(kernels.RationalQuadratic() ** 2 + kernels.DotProduct(), optimizer=None)",
        "GaussianProcessRegressor(kernels.ExpSineSquared() + kernels.PairwiseKernel(), alpha=9)",
        "LinearRegression(normalize=True)",
        f"VotingRegressor({REGRESSORS})",
        f"StackingRegressor({REGRESSORS}, cv=2)",
        "TransformedTargetRegressor(Ridge(), func=np.log1p, inverse_func=np.expm1)",
        "TransformedTargetRegressor(Ridge(), transformer=PowerTransformer())",
        "make_pipeline(ColumnTransformer([('a', 'passthrough', [0])]), "
        "IsotonicRegression(out_of_bounds='clip'))",
        "make_union(PCA(1, whiten=True), StandardScaler())",
        "FunctionTransformer(np.log1p, validate=True)",
        "FunctionTransformer(special.expit)",
        "KBinsDiscretizer(3, encode='ordinal', strategy='uniform')",
        "KernelPCA(2, kernel='rbf')",
        "MinMaxScaler(clip=True)",
        "PolynomialFeatures(3, interaction_only=True, include_bias=False)",
        "PowerTransformer('box-cox')",
        "QuantileTransformer(n_quantiles=9, output_distribution='normal')",
        "SplineTransformer(extrapolation='periodic')",
        "SelectKBest(f_regression, k=2)",
    ],
    ("numbers", "amounts"): [
        "DecisionTreeRegressor(max_depth=2)",
        "MultiOutputRegressor(Ridge())",
        "RegressorChain(Ridge())",
        "MultiTaskLasso(0.1)",
        "MultiTaskLassoCV(cv=2)",
        "MultiTaskElasticNet(0.1)",
        "MultiTaskElasticNetCV(cv=2)",
        "PLSRegression()",
        "PLSSVD()",
        f"XGBRegressor({XGB})",
        f"XGBRegressor({XGB}, tree_method='hist', multi_strategy='multi_output_tree')",
    ],
    ("numbers", "twos"): [
        "DecisionTreeClassifier(max_depth=2)",
        "MultiOutputClassifier(LogisticRegression())",
        "ClassifierChain(LogisticRegression())",
    ],
    ("missing", "two"): [
        "SimpleImputer(strategy='median', add_indicator=True)",
        "KNNImputer(add_indicator=True)",
        "IterativeImputer(max_iter=2)",
        "DecisionTreeClassifier(max_depth=3)",
        "RandomForestClassifier(2, max_depth=3)",
    ],
    ("missing", "two three"): [
        f"HistGradientBoostingClassifier({HGB})",
        f"XGBClassifier({XGB})",
        f"XGBClassifier({XGB}, tree_method='hist', multi_strategy='multi_output_tree')",
        f"XGBClassifier({XGB}, base_score=0.3, scale_pos_weight=2)",
        f"XGBRFClassifier({XGB})",
        f"LGBMClassifier({LGBM})",
        "CatBoostClassifier(3, depth=2, verbose=0, thread_count=1, allow_writing_files=False)",
    ],
    ("missing", "amount"): [
        f"XGBRegressor({XGB})",
        f"XGBRegressor({XGB}, objective='count:poisson')",
        f"XGBRegressor({XGB}, objective='reg:tweedie', tweedie_variance_power=1.2)",
        f"XGBRegressor({XGB}, booster='dart', rate_drop=0.5, one_drop=1)",
        f"XGBRegressor({XGB}, tree_method='exact', gamma=9)",
        "XGBRegressor(n_estimators=3, booster='gblinear', n_jobs=1)",
        "XGBRegressor(n_estimators=30, max_depth=1, early_stopping_rounds=2, n_jobs=1)",
        f"XGBRegressor({XGB}, objective='reg:gamma')",
        f"XGBRegressor({XGB}, objective='reg:pseudohubererror')",
        f"XGBRegressor({XGB}, missing=2.48)",
        f"XGBRFRegressor({XGB})",
        f"LGBMRegressor({LGBM}, objective='poisson')",
        f"LGBMRegressor({LGBM}, linear_tree=True)",
        f"LGBMRegressor({LGBM}, boosting_type='rf', subsample=0.7, subsample_freq=1)",
    ],
    ("words", "two"): [
        "OneHotEncoder(drop='first')",
        "OneHotEncoder(handle_unknown='ignore', sparse=False)",
        "OneHotEncoder(max_categories=3, drop='first')",
        "OrdinalEncoder(handle_unknown='use_encoded_value', unknown_value=-1)",
        "OrdinalEncoder(max_categories=3)",
        "TargetEncoder()",
        "make_pipeline(SimpleImputer(strategy='constant', fill_value='none'), OrdinalEncoder())",
        "make_pipeline(SimpleImputer(strategy='most_frequent'), OneHotEncoder(), SVC(probability=True))",
        "make_pipeline(SimpleImputer(strategy='constant'), OneHotEncoder(), KNeighborsClassifier(45))",
        "make_pipeline(OrdinalEncoder(), CategoricalNB())",
    ],
    ("codes", "amount two"): [f"HistGradientBoostingRegressor({HGB}, categorical_features=[3, 4])"],
    ("categories", "amount"): [
        f"HistGradientBoostingRegressor({HGB}, categorical_features='from_dtype')",
        "DecisionTreeRegressor(max_depth=3, categorical_features='from_dtype')",
        f"XGBRegressor({XGB}, tree_method='hist', enable_categorical=True)",
        f"LGBMRegressor({LGBM})",
    ],
    ("mixed", "two"): [
        f"make_pipeline(ColumnTransformer([('n', {NUMBERS}), ('w', OneHotEncoder(), ['d'])]), SVC())",
        "make_column_transformer((OrdinalEncoder(), ['d', 'e']), ('drop', ['a']), remainder='passthrough')",
        "make_column_transformer((OneHotEncoder(), make_column_selector('d|e')), remainder=SimpleImputer())",
        "make_column_transformer((OneHotEncoder(), pd.Index(['d'])), ('passthrough', slice(0, 2)))",
        "make_column_transformer((OneHotEncoder(), pd.Series([False] * 3 + [True] * 2, list('abcde'))))",
        f"make_pipeline(make_column_transformer(({NUMBERS})), Ridge()).set_output(transform='pandas')",
    ],
    ("mixed", "two three"): [f"ExplainableBoostingClassifier({EBM}, interactions=1)"],
    ("mixed", "amount"): [
        f"ExplainableBoostingRegressor({EBM}, interactions=1)",
        f"ExplainableBoostingRegressor({EBM}, interactions=0, objective='poisson_deviance')",
    ],
    ("levels", "amount"): [f"XGBRegressor({XGB}, tree_method='hist', enable_categorical=True)"],
    ("numbers", "two"): [
        "SelfTrainingClassifier(LogisticRegression())",
        "RandomTreesEmbedding(2, max_depth=2)",
    ],
    ("sentences", "two"): [
        "make_pipeline(TfidfVectorizer(), MultinomialNB())",
        "make_pipeline(CountVectorizer(), TfidfTransformer(), LogisticRegression())",
        "HashingVectorizer(n_features=8)",
    ],
}

MODULES = """sklearn.experimental.enable_iterative_imputer sklearn.experimental.enable_halving_search_cv
sklearn.compose sklearn.pipeline sklearn.model_selection sklearn.feature_selection sklearn.semi_supervised
sklearn.ensemble imblearn.over_sampling imblearn.under_sampling imblearn.combine
imblearn.ensemble xgboost lightgbm catboost interpret.glassbox"""


def recipes(inputs, truths):
    """Yield a name, a function that makes the model, the kind of input and the kind of target."""
    from scipy import special, stats
    from sklearn.gaussian_process import kernels
    from sklearn.utils import all_estimators

    names = {"np": np, "pd": pd, "stats": stats, "special": special, "kernels": kernels}
    names["fitted"] = lambda model: model.fit(inputs["numbers"], truths["two"])
    for module in MODULES.split():
        with contextlib.suppress(ImportError):
            exec(f"from {module} import *", names)  # Unlike `vars`, it finds names that load on first use.
    with contextlib.suppress(ImportError):
        names["imblearn"] = importlib.import_module("imblearn.pipeline")
    names.update(all_estimators())

    variants = [(text, *where) for where, texts in VARIANTS.items() for text in texts]
    for role, targets in TARGETS.items():
        for name, cls in all_estimators(role):
            parameters = inspect.signature(cls).parameters
            first = [WRAPPED[role]] if NEEDS & {*parameters} and not _has_own_default(name) else []
            options = [f"{key}={value}" for key, value in SMALL.items() if key in parameters]
            options += [HGB] * name.startswith("HistGradient") + ["cv=2"] * ("cv" in parameters)
            variants.append((f"{name}({', '.join(first + options)})", "numbers", targets))
    for number, (text, kind, targets) in enumerate(variants):
        name = text.partition("(")[0].replace("make_pipeline", "Pipeline")
        for target in targets.split():
            np.random.seed(0)
            yield f"{name}-{number}", lambda text=text: eval(text, names), kind, target


def _has_own_default(name):
    return name.startswith(("AdaBoost", "Bagging", "IterativeImputer", "RANSAC"))
